export { About } from './About.tsx';
export { CategoryDialog, ModelDialog, ReferencesDialog } from './DoodleDialogs.tsx';
export { FootageDialog, MasksDialog } from './FootageDialogs.tsx';
