import * as fc from 'fast-check';
import { afterAll } from 'vitest';
import { removeScratch, scratch } from './scratch.ts';

// No test may touch the keys or the cache of whoever runs it.
process.env.SWEATBOX_HOME = scratch();
fc.configureGlobal({ seed: 24 });
afterAll(removeScratch);
