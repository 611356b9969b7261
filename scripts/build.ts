import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { copyRuntime, nodeBundles, pageBundles, root } from './bundles.ts';
import { writeFormatTypes } from './formats.ts';
import { writeLicences } from './licences.ts';

await rm(join(root, 'dist'), { recursive: true, force: true });
const [pages] = await Promise.all([
  Promise.all(pageBundles.map((bundle) => vite.build(bundle))),
  writeFormatTypes(),
  // A tarball may be installed on any machine.
  copyRuntime(['pack', 'publish'].includes(process.env.npm_command ?? '')),
  ...nodeBundles.map((bundle) => esbuild.build(bundle)),
]);
writeLicences(pages as vite.Rolldown.RolldownOutput[]);
