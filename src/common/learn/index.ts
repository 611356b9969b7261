export * from './counterfactuals.ts';
export * from './improve.ts';
export * from './lessons.ts';
export * from './pairs.ts';
export * from './preference.ts';
