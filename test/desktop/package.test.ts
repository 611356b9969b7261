// Packs the built app around a stand-in for Electron, which needs no download, and looks inside.
import { globSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { extractAll } from '@electron/asar';
import { beforeAll, describe, expect, test } from 'vitest';
import { run } from '../support/cli.ts';
import { fence, modelFolder } from '../support/doodles.ts';
import { scratch } from '../support/scratch.ts';

const root = join(import.meta.dirname, '../..');
/** In Electron's binary this mark is followed by a version, a count and one digit for each fuse. */
const FUSE_MARK = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x08';

// Through a linked node_modules, electron-builder finds none of the native builds.
const canPack = process.platform === 'linux' && !lstatSync(join(root, 'node_modules')).isSymbolicLink();

describe.runIf(canPack)('the packaged app', () => {
  const folder = scratch();
  const app = join(folder, 'app');
  let packed = '';

  beforeAll(async () => {
    mkdirSync(join(folder, 'electron/resources'), { recursive: true });
    writeFileSync(join(folder, 'electron/electron'), `${FUSE_MARK}10110001`);
    const settings = [`-c.electronDist=${folder}/electron`, `-c.directories.output=${folder}`];
    const builder = [join(root, 'node_modules/electron-builder/cli.js'), '--dir', ...settings];
    const { code, stdout } = await run(process.execPath, builder, {
      cwd: root,
      env: { NO_UPDATE_NOTIFIER: '1' },
    });
    expect(code, stdout).toBe(0);
    packed = join(folder, globSync('linux*-unpacked', { cwd: folder })[0]);
    extractAll(join(packed, 'resources/app.asar'), app);
  }, 600_000);

  test('holds what the shell loads, and neither sources nor a second Node', () => {
    const wanted = [
      'assets/icon.png',
      'dist/main/desktop.js',
      'dist/pages/critic/index.html',
      'dist/preload.cjs',
    ];
    const unwanted = ['src', 'test', 'node_modules/node', 'node_modules/electron'];
    expect(globSync([...wanted, ...unwanted], { cwd: app }).sort()).toEqual(wanted);
  });

  test('can find its own folder and load every library', async () => {
    const { node: _, ...libraries } = JSON.parse(
      readFileSync(join(root, 'package.json'), 'utf8'),
    ).dependencies;
    const script = `
      for (const name of ${JSON.stringify(Object.keys(libraries))}) await import(name);
      console.log(import.meta.resolve('#package'));`;
    const { stdout, stderr } = await run(process.execPath, ['--input-type=module', '-e', script], {
      cwd: app,
    });
    expect(stdout, stderr).toContain('/app/package.json');
  });

  test('keeps every native library outside the archive', () => {
    const natives = (cwd) => globSync(['**/*.node', '**/*.so.*'], { cwd }).sort();
    expect(natives(app)).toContainEqual(expect.stringContaining('libvips'));
    expect(natives(join(packed, 'resources/app.asar.unpacked'))).toEqual(natives(app));
  });

  test('runs a classifier on the one build of its runtime that is packed', async () => {
    const runtime = join(packed, 'resources/app.asar.unpacked/node_modules/onnxruntime-web/dist/');
    expect(globSync('node_modules/onnxruntime-web/**/*.{wasm,map}', { cwd: app })).toHaveLength(1);
    const model = { file: join(modelFolder(), 'onnx/model.onnx'), labels: ['fence', 'pole'] };
    const batch = { runtime: pathToFileURL(runtime), model, label: 0, drawings: [fence()] };
    const script = `require('./dist/workers/classify.cjs').default(${JSON.stringify(batch)}).then(console.log)`;
    const { stdout, stderr } = await run(process.execPath, ['--input-type=commonjs', '-e', script], {
      cwd: app,
    });
    expect(stdout, stderr).toContain('fence');
  });

  test('has its fuses set', () => {
    const fuses = readFileSync(join(packed, 'sweatbox'), 'latin1').slice(FUSE_MARK.length);
    const [runAsNode, , nodeOptions, inspect, integrity, onlyArchive, , filePrivileges] = fuses;
    expect([runAsNode, nodeOptions, inspect, filePrivileges]).toEqual(['0', '0', '0', '0']);
    expect([integrity, onlyArchive]).toEqual(['1', '1']);
  });
});
