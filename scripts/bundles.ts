// What goes into dist/: one description for the build and for watch mode.
import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import type { BuildOptions } from 'esbuild';
import type { InlineConfig } from 'vite';
import { WORKERS } from './formats.ts';

export const root = join(import.meta.dirname, '..');

/** Packages that go into a worker. The first two come only as ES modules. */
export const BUNDLED = {
  hdrify: './node_modules/hdrify',
  fflate: './node_modules/fflate/esm/browser.js',
  'onnxruntime-node': './node_modules/onnxruntime-node',
  'onnxruntime-common': './node_modules/onnxruntime-common',
};

/**
 * ONNX Runtime is built in, and is no dependency, since its install script downloads libraries for graphics cards
 * and fails the whole install where it cannot. Its code looks for these binaries in `../bin` from the worker.
 */
export async function copyRuntime(isForEverySystem: boolean = false): Promise<void> {
  const folder = join('bin/napi-v6', ...(isForEverySystem ? [] : [process.platform, process.arch]));
  const from = join(root, 'node_modules/onnxruntime-node', folder);
  // There is no build for Intel Macs, where all but the models works.
  if (existsSync(from)) await cp(from, join(root, 'dist', folder), { recursive: true });
}

const forNode: BuildOptions = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node24',
  packages: 'external',
  logLevel: 'warning',
};

export const nodeBundles: BuildOptions[] = [
  {
    ...forNode,
    entryPoints: { cli: 'src/main/cli/main.ts', desktop: 'src/main/desktop/main.ts' },
    outdir: 'dist/main',
    format: 'esm',
    splitting: true,
  },
  // Electron loads sandboxed preloads, and workers inside its archive, only as CommonJS.
  {
    ...forNode,
    entryPoints: [
      { in: 'src/preload/index.ts', out: 'preload' },
      ...WORKERS.map(({ name, path }) => ({ in: path, out: `workers/${name}` })),
    ],
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    alias: BUNDLED,
    external: ['*.node'],
    // An entry file offers workers more than they use. What reads `import.meta` is shaken out after this warning.
    logOverride: { 'empty-import-meta': 'silent' },
  },
];

/** Each page is built alone, so that no file a critic loads holds any of the studio. */
export const pageBundles: InlineConfig[] = ['studio', 'critic'].map((page) => ({
  configFile: false,
  root: join(root, 'src/renderer', page),
  base: './',
  logLevel: 'warn',
  plugins: [react()],
  build: {
    outDir: join(root, 'dist/pages', page),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    // In kB. The default is for pages that cross the internet.
    chunkSizeWarningLimit: 1000,
  },
}));
