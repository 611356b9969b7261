import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { nodeBundles, pageBundles, root } from './bundles.ts';
import { writeFormatTypes } from './formats.ts';

await rm(join(root, 'dist'), { recursive: true, force: true });
await Promise.all([
  writeFormatTypes(),
  ...nodeBundles.map((bundle) => esbuild.build(bundle)),
  ...pageBundles.map((bundle) => vite.build(bundle)),
]);
