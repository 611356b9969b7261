export { CritiqueList } from './CritiqueList.tsx';
export { type Critique, CritiqueLayer, useCritique } from './useCritique.tsx';
export { VerdictMarks } from './VerdictMarks.tsx';
