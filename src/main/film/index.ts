export { cutOf, openShot, readCut } from './cut.ts';
