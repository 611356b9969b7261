export { sharedUrl } from './addresses.ts';
export type { ScreenRoutes } from './app.ts';
export type { SittingRoutes } from './critic/link-door.ts';
export { type Studio, startStudio } from './start.ts';
export type { StudioRoutes } from './studio/index.ts';
