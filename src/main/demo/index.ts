export { demoFolder, drawNextShot, ensureDemo, undrawnShots } from './install.ts';
export { DEMO_AUTHOR } from './shots.ts';
