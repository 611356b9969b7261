export { contrastOf, edgesOf, halved, mirrored, overlapping, softened } from './greys.ts';
export { footageCamera } from './ground/footage-camera.ts';
export {
  backwardCourse,
  type Contours,
  contoursOf,
  forwardCourse,
  likenessAnywhere,
  likenesses,
} from './guards/contours.ts';
export { type Glimpse, type Glimpses, glimpse } from './guards/glimpse.ts';
export { cameraShift, isSameDrawing, movedShare, shiftBetween } from './guards/movement.ts';
export { compareShades, flatShare, livePixels, ownTiles, tileLikeness } from './guards/tiles.ts';
export { findZoom, unzoomed } from './guards/zoom.ts';
export { deriveMatte } from './masks/derive/derive-matte.ts';
export {
  type LowPoints,
  lowPointsOf,
  type Profile,
  profileOfDrawing,
  profileOfLines,
  profileOfMask,
} from './masks/feet.ts';
export { bulkOf, headOf } from './masks/head.ts';
export { lagFinder } from './masks/lag.ts';
export { isSameShape, lineUp, type Performance, performanceOf } from './masks/line-up.ts';
export { PAUSE, type Plant, plantsOf, usualHold } from './masks/plants.ts';
export { cutOutPictures, fillMatte, readMatte } from './masks/read-matte.ts';
export {
  boundsOf,
  centreOf,
  eachRun,
  type Instant,
  type Masks,
  type Matte,
  outlineOf,
  pixelsOf,
  type Silhouette,
  silhouetteOf,
} from './masks/silhouette.ts';
export { openDrawingCache, openSpanCache, type SpanCache } from './points/caches.ts';
export { default as followPoints } from './points/follow-points.worker.ts';
export { holdsOf, inheritedPoints, retimedPoints } from './points/holds.ts';
export { AGREEMENT, type Follow, type Settled, trackBothWays } from './points/sweep.ts';
export { scatter, spread } from './sampling.ts';
export { scaleOf, standardSize, type TakeFacts } from './scale.ts';
export { SHORTEST_PAN } from './scene/camera/estimate-pan.ts';
export { extentOf, lapOf, stillPath } from './scene/camera/pan.ts';
export {
  characterChanges,
  type DrawingChange,
  isAnimated,
  type Shiver,
  sceneryChanges,
  shiverOf,
} from './scene/lines/held-lines.ts';
export { pairStrokes, recut } from './scene/lines/partners.ts';
export {
  type Camera,
  type Cel,
  celOn,
  changes,
  type Scene,
  type Scenery,
  type ShownShot,
} from './scene/scene.ts';
export { type Body, bodyOf } from './scene/split/body.ts';
export { type KeyStanding, standings } from './scene/split/staying.ts';
export { followedScene, isLineArt, takeScene } from './scene/take-scene.ts';
export { drawingOf, inked, objectName, speedOf, takeFrameOf, vectorScene } from './scene/vector-scene.ts';
export { align, FEWEST_DRAWINGS, type Mismatch } from './timing/align.ts';
export { heldPostures, postureOfMask } from './timing/posture.ts';
export type { Trace } from './trace/trace.ts';
export { byPixels, traceClip, tracePictures } from './trace/trace-clip.ts';
