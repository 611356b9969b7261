export { checklistOf, tickChecklist } from './checklist.ts';
export { folderNotes } from './folder.ts';
export { addNote, answerNotes, type NewNote, readNotes } from './notes.ts';
