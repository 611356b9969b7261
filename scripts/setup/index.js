// Installs whatever `npm start` ("studio") or `npm test` ("tests") still lacks.
// This folder is plain JavaScript with no dependencies: it runs on Node 20, before there is a node_modules.
import { ensureChromium } from './chromium.js';
import { fetchElectronOnce } from './electron.js';
import { ensureFfmpeg } from './ffmpeg.js';
import { stop } from './machine.js';
import { ensurePackages } from './packages.js';

const STEPS = new Map([
  ['studio', [ensurePackages, ensureFfmpeg, fetchElectronOnce]],
  ['tests', [ensurePackages, ensureFfmpeg, ensureChromium]],
]);

const steps = STEPS.get(process.argv[2]) ?? stop('Usage: node scripts/setup/index.js studio|tests');
for (const step of steps) step();
