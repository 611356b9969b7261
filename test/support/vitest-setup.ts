import * as fc from 'fast-check';
import { afterAll } from 'vitest';
import { removeScratch, scratch } from './scratch.ts';

// No test may touch the keys or the cache of whoever runs it.
process.env.SWEATBOX_HOME = scratch();
// Some tests import a worker, and with it the models' runtime.
process.env.ORT_DISABLE_TELEMETRY = '1';
fc.configureGlobal({ seed: 24 });
afterAll(removeScratch);
