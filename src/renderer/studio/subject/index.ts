export { SubjectTab } from './SubjectTab.tsx';
