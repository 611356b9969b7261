// Packs the built app around a stand-in for Electron, which needs no download, and looks inside.

import { spawn } from 'node:child_process';
import {
  existsSync,
  globSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { extractAll } from '@electron/asar';
import { expect } from 'playwright/test';
import { test } from '../studio/pages.ts';
import { run } from '../support/cli.ts';
import { fence, modelFolder } from '../support/doodles.ts';
import { scratch } from '../support/scratch.ts';
import { getJson, postTask, studioOf } from '../support/studio.ts';
import { judgeBlind } from './journey.ts';

const root = join(import.meta.dirname, '../..');
/** In Electron's binary this mark is followed by a version, a count and one digit for each fuse. */
const FUSE_MARK = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x08';

// Through a linked node_modules, electron-builder finds none of the native builds.
const canPack = process.platform === 'linux' && !lstatSync(join(root, 'node_modules')).isSymbolicLink();

test.describe('the packaged app', () => {
  test.skip(!canPack, 'The stand-in is for Linux, with a node_modules of its own.');
  test.describe.configure({ mode: 'serial' });
  let packed = '';
  let app = '';
  const unpacked = (path) => join(`${app}.unpacked`, path);

  test.beforeAll(async () => {
    test.setTimeout(600_000);
    const folder = scratch();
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
    // Electron reads the archive as a folder of the same name.
    app = join(packed, 'resources/app.asar');
    extractAll(app, join(folder, 'extracted'));
    rmSync(app);
    renameSync(join(folder, 'extracted'), app);
  });

  test('holds what the shell loads, and neither sources nor a second Node', () => {
    const wanted = [
      'assets/icon.png',
      'dist/main/desktop.js',
      'dist/pages/critic/index.html',
      'dist/preload.cjs',
    ];
    const unwanted = ['src', 'test', 'node_modules/node', 'node_modules/electron'];
    expect(globSync([...wanted, ...unwanted], { cwd: app }).sort()).toEqual(wanted);
    for (const folder of ['schemas', 'dist/workers', 'assets/report'])
      expect(readdirSync(join(app, folder))).toEqual(readdirSync(join(root, folder)));
    expect(globSync('node_modules/better-sqlite3/**/*.node', { cwd: app })).toHaveLength(1);
  });

  test('can find its own folder and load every library and worker', async () => {
    const { node: _, ...libraries } = JSON.parse(
      readFileSync(join(root, 'package.json'), 'utf8'),
    ).dependencies;
    const script = `
      for (const name of ${JSON.stringify(Object.keys(libraries))}) await import(name);
      for (const name of fs.readdirSync('dist/workers'))
        assert.equal(typeof (await import('./dist/workers/' + name)).default.default, 'function', name);
      console.log(import.meta.resolve('#package'));`;
    const { stdout, stderr } = await run(process.execPath, ['--input-type=module', '-e', script], {
      cwd: app,
    });
    expect(stdout, stderr).toContain('/app.asar/package.json');
  });

  test('keeps every native library outside the archive', () => {
    const natives = (cwd) => globSync(['**/*.node', '**/*.so.*'], { cwd }).sort();
    expect(natives(app)).toContainEqual(expect.stringContaining('libvips'));
    expect(natives(unpacked('.'))).toEqual(natives(app));
  });

  test('keeps ffmpeg outside the archive, ready to start', async () => {
    const ffmpeg = 'node_modules/ffmpeg-static/ffmpeg';
    test.skip(!existsSync(join(root, ffmpeg)), 'ffmpeg-static could not download it.');
    expect((await run(unpacked(ffmpeg), ['-version'])).stdout).toMatch(/^ffmpeg version/);
  });

  test('gives the licence of every package that it holds, and of what its pages are built from', () => {
    const licences = readFileSync(unpacked('dist/THIRD-PARTY-LICENSES.txt'), 'utf8');
    const held = globSync('**/node_modules/{*,@*/*}/package.json', { cwd: app }).map((path) => {
      const { name, version } = JSON.parse(readFileSync(join(app, path), 'utf8'));
      return `${name} ${version}`;
    });
    const bundled = ['react-dom', 'lucide-react', '@fontsource-variable/inter'];
    expect([...held, ...bundled].filter((name) => !licences.includes(`=\n${name} `))).toEqual([]);
    expect(licences).toMatch(/SIL Open Font License/i);
  });

  test('serves a blind round, measures the take and archives the lot, under Node', async ({ page }) => {
    const [home, folder] = [scratch(), scratch()];
    const args = [join(import.meta.dirname, 'run-packed.ts'), app, folder];
    const studio = await studioOf(
      spawn(process.execPath, args, { env: { ...process.env, SWEATBOX_HOME: home } }),
    );
    try {
      await page.goto(studio.url);
      await judgeBlind(page, home);
      const lots = (await getJson(studio, 'folder')).lots.map(({ key }) => key);
      const bag = await postTask(studio, 'archive/create', { lots, output: join(scratch(), 'bag.zip') });
      expect(bag).toMatchObject({ result: { created: true } });
    } finally {
      expect(await studio.stop()).toEqual([0, null]);
    }
    expect(studio.log()).not.toContain('Error');
  });

  test('runs a classifier on the one build of its runtime that is packed', async () => {
    expect(globSync('**/onnxruntime_binding.node', { cwd: app })).toHaveLength(1);
    const model = { file: join(modelFolder(), 'onnx/model.onnx'), labels: ['fence', 'pole'] };
    const batch = { model, label: 0, drawings: [fence()] };
    const script = `require('./dist/workers/classify.cjs').default(${JSON.stringify(batch)}).then(console.log)`;
    const { stdout, stderr } = await run(process.execPath, ['--input-type=commonjs', '-e', script], {
      cwd: app,
      env: { ORT_DISABLE_TELEMETRY: '1' },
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
