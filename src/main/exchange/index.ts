export { type DeliveryRequest, deliverFilm } from './delivery.ts';
export { exportTimeline } from './export-timeline.ts';
export { exportSheet } from './xdts.ts';
