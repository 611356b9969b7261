export { conformFilm } from './conform.ts';
export { cutOf, openShot, readCut, shotClipOf } from './cut.ts';
export {
  followRemoval,
  followRename,
  indexOfShot,
  leaveOutShot,
  moveShot,
  replaceFilm,
  resetFilm,
  trimShot,
  undoFilmChange,
} from './edit.ts';
export { filmAsLot, filmStamp } from './record.ts';
export { markSeen, readSeen } from './seen.ts';
export { filmSound, filmTrackSamples, shotSamples } from './sound.ts';
