export { sharedUrl } from './addresses.ts';
export { type Studio, startStudio } from './start.ts';
export type { StudioRoutes } from './studio/index.ts';
