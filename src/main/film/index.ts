export { conformFilm } from './conform.ts';
export { cutOf, openShot, readCut, shotClipOf } from './cut.ts';
export {
  followRename,
  indexOfShot,
  leaveOutShot,
  moveShot,
  replaceFilm,
  resetFilm,
  trimShot,
  undoFilmChange,
} from './edit.ts';
export { filmStamp } from './record.ts';
export { markSeen, readSeen } from './seen.ts';
export { filmSound, filmTrackSamples, removeFilmSound, setFilmSound, shotSamples } from './sound.ts';
