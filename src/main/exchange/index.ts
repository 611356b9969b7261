export { requireExtension } from './destination.ts';
export { exportTimeline } from './timeline.ts';
export { exportSheet } from './xdts.ts';
