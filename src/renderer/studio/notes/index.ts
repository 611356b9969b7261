export { NoteLayer, Notes } from './Notes.tsx';
export { type Notebook, useNotes } from './useNotes.ts';
