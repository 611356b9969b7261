export { FilmNotes } from './FilmNotes.tsx';
export { SaveSketch } from './NoteCard.tsx';
export { NoteInk, noteShortcuts } from './NoteInk.tsx';
export { NoteList } from './NoteList.tsx';
export { NotePad, typingShortcut } from './NotePad.tsx';
export { NoteLayer, Notes, notesOnDesk } from './Notes.tsx';
export { type Notebook, useNotes } from './useNotes.ts';
