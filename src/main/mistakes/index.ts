export { emptyBin, listBin, restoreFromBin } from './bin.ts';
export { removeClassifier, removeReferences, replaceClassifier, replaceReferences } from './doodles.ts';
export { openToRename, removeLot, renameLot } from './lots.ts';
export { type Replacements, replaceParts } from './parts.ts';
export { binSoundtrack, removeFilmSound, replaceSoundtrack, setFilmSound } from './sound.ts';
export { removeTake } from './takes.ts';
