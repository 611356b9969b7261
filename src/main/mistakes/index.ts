export { emptyBin, listBin, restoreFromBin } from './bin.ts';
export { removeClassifier, removeReferences, replaceClassifier, replaceReferences } from './doodles.ts';
export { removeLot, renameLot } from './lots.ts';
export { type Replacements, replaceParts } from './parts.ts';
export { binSoundtrack, replaceSoundtrack } from './sound.ts';
export { removeTake } from './takes.ts';
