export { demoFolder, drawNextShot, ensureDemo, undrawnParts } from './install.ts';
export { DEMO_AUTHOR } from './shots.ts';
