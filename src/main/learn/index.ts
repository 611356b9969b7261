export { runCounterfactuals, saveCounterfactuals } from './counterfactuals.ts';
export { byId, improve } from './improve/improve.ts';
export { findLedgers } from './material.ts';
export { exportPairs, previewPairs } from './pairs/export.ts';
export { preferenceReport } from './preference/report.ts';
