export { ModelOffer } from './ModelOffer.tsx';
export { SubjectTab } from './SubjectTab.tsx';
