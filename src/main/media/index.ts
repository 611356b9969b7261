export { cached, cachedFolder, cachedJson, entryPath, readJsonEntry } from './cache.ts';
export { cacheUse, pruneCache } from './cache-cap.ts';
export {
  type Clip,
  checkFrames,
  MAX_FRAMES,
  MAX_HEIGHT,
  MIN_HEIGHT,
  type Pixels,
  type Size,
  type Span,
  withMatrix,
} from './clip.ts';
export { isOpaque } from './clips/cels.ts';
export { hashFiles, rememberHash } from './clips/file-hashes.ts';
export { findMedia, sortMedia } from './clips/find-media.ts';
export { differsVisibly, planeDiffers } from './clips/holds.ts';
export { openClip, openClips } from './clips/open-clip.ts';
export { openFrames } from './clips/read-sequence.ts';
export { readSound, type SoundFile } from './clips/read-sound.ts';
export { readShot } from './clips/vector.ts';
export { nameZips, throughZips, ZIP_LIMITS } from './clips/zips.ts';
export { ffmpegPath, ffmpegVersion } from './ffmpeg/run.ts';
export { developImage, READ_AHEAD } from './images/develop.ts';
export { animatedFormat } from './images/read-header.ts';
export { type Cut, decodedPictures } from './pictures/decode.ts';
export { decodeFrame } from './pictures/frame.ts';
export { type Grey, greyOfImage, greyPictures, keptGreyPictures } from './pictures/grey.ts';
export { byteLength, rawInput } from './pictures/raw.ts';
export { type Print, reprint } from './pictures/reprint.ts';
export { posterOf, postersOf, quartersOf, stageStills, stillOf, thumbnailOf } from './pictures/stills.ts';
export { buildStrip, planStrip, type Strip, type StripRequest, stripWarnings } from './strips/build.ts';
export { blindCloseUp } from './strips/close-up.ts';
export { contactSheets, planSheets } from './strips/contact-sheets.ts';
export { saveStrip } from './strips/copies.ts';
export type { StripTrack } from './strips/encode.ts';
export { type Picture, type StripInput, usedFrames } from './strips/input.ts';
export { type CachedSound, cachedSound, joinSounds, type SoundPart } from './strips/join-sounds.ts';
export { labelledStrip } from './strips/labels.ts';
export { STRIP_FORMAT, TAG_BT709, writeMp4 } from './strips/mp4.ts';
export { type PortableStrip, portableStrip } from './strips/portable.ts';
export {
  coveredExtent,
  type Extent,
  pairedFrames,
  pictureOnFrame,
  picturesOnFrames,
  retimed,
} from './strips/schedule.ts';
export { type Passage, writeSequence } from './strips/sequence.ts';
export { type SoundSource, soundFile, soundOfPicture, waveformOf } from './strips/sound.ts';
export {
  exactPictures,
  exactPng,
  findHolds,
  planStreams,
  proxySegment,
  type StreamSource,
  wholeStream,
} from './strips/streams.ts';
export { readSheet } from './xdts/read-sheet.ts';
export {
  CEL_FIELD,
  changesOf,
  EMPTY,
  KEY,
  keysOf,
  type Sheet,
  type SheetLayer,
  SIGNATURE,
} from './xdts/sheet.ts';
