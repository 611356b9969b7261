export { sharedUrl } from './addresses.ts';
export { type Studio, startStudio } from './start.ts';
