import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { labelledStrip } from '../../src/main/media/strips/labels.ts';
import { launcher, sweatbox } from '../support/cli.ts';
import { numberedMovie, numberedSequence, readNumber, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { cacheFiles, colourAt, framesOf, stripOf } from './strips.ts';

const BAR = 18;
const cwd = scratch();
const takes = ['--before', "-it's.mp4", '--after', '50%d off'];
const strip = (args, env) => sweatbox(['strip', ...args], { cwd, env });

beforeAll(async () => {
  const args = ['-f', 'lavfi', '-i', 'sine=d=0.25', '-pix_fmt', 'yuv420p'];
  await numberedMovie(join(cwd, takes[1]), { frames: 6, args });
  await numberedSequence(join(cwd, takes[3]), { frames: 2 });
});

const numbersOn = (frames, panels) =>
  panels.map((panel) => frames.map((frame) => readNumber(frame, panel)?.number));

/** How many pixels of the bar under a panel are lettered. */
function lettering(frame, { x, width, height }) {
  const pixels = upTo(width * BAR).map((at) =>
    colourAt(frame, x + (at % width), height + Math.floor(at / width)),
  );
  return pixels.filter(([, green]) => green > 100).length;
}

describe('sweatbox strip', () => {
  test('writes the movie, with JSON on stdout and progress on stderr', async () => {
    const { code, stdout, stderr } = await strip([
      ...[...takes, '--source', takes[1], '--trim', '2:5', '--fps', '12', '--height', '90'],
      ...['--slide-before', '-1', '--cycle-after', '--labels', '-o', 'new/out.mp4', '--json'],
    ]);
    expect(stderr).toMatch(/Decoding… \d+%.*Building the strip… 0%.*Warning: .*slide leaves 1 frame/s);
    expect(code).toBe(0);
    const result = JSON.parse(stdout);
    expect(result).toEqual({
      path: join(cwd, 'new', 'out.mp4'),
      fps: '24/1',
      frames: 5,
      panels: ['before', 'after', 'source'].map((role, at) => ({
        role,
        x: at * 160,
        y: 0,
        width: 160,
        height: 90,
      })),
      has_sound: true,
      warnings: [expect.stringContaining('slide'), expect.stringContaining('holds its last frame')],
    });
    const frames = await framesOf(result, BAR);
    expect(numbersOn(frames, result.panels)).toEqual([
      [1, 2, 3, 4, 5],
      [0, 0, 1, 1, 0],
      [2, 3, 4, 4, 4],
    ]);
    for (const panel of result.panels) expect(lettering(frames.at(-1), panel)).toBeGreaterThan(30);
    expect(readdirSync(join(cwd, 'new'))).toEqual(['out.mp4']);
  });

  test.each([
    [['--slide-after', '1.5'], '"1.5" is not a whole number'],
    [['--flip'], '--flip applies to the source'],
    [['--source', 'gone.mov'], 'gone.mov: there is no such file'],
    [['--sound', 'after'], 'that panel has no sound'],
    [['-o', `./${takes[1]}`], 'would replace the original'],
    [['--height', '88'], 'ffmpeg could not be started as "gone"', { FFMPEG_PATH: 'gone' }],
  ])('%j exits with 2 and writes nothing', async (args, cause, env) => {
    const contents = () => [readdirSync(cwd), readFileSync(join(cwd, takes[1]))];
    const before = contents();
    const { code, stdout, stderr } = await strip([...takes, '-o', 'out.mp4', '--json', ...args], env);
    expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
    expect(JSON.parse(stderr.trim().split('\n').at(-1)).error).toContain(cause);
    expect(contents()).toEqual(before);
  });

  // A terminal signals ffmpeg too; a supervisor signals only Sweatbox.
  test.skipIf(process.platform === 'win32').each([
    ['Ctrl-C', (pid) => process.kill(-pid, 'SIGINT')],
    ['SIGTERM', (pid) => process.kill(pid, 'SIGTERM')],
  ])('%s exits with 130, leaving no process and no partial file', async (_, stop) => {
    const out = scratch();
    const long = ['--slide-after', '90000', '--height', '90', '-o', join(out, 'out.mp4')];
    const child = spawn(process.execPath, [launcher, 'strip', ...takes, ...long], { cwd, detached: true });
    const closed = once(child, 'close');
    const drafts = () => cacheFiles().filter((path) => path.match(`draft-\\w+-${child.pid}-`));
    let log = '';
    child.stderr.on('data', (text) => {
      log += text;
    });
    await expect.poll(() => log.includes('Building') && drafts().length, { timeout: 60_000 }).toBe(1);
    stop(child.pid);
    expect(await closed).toEqual([130, null]);
    expect(log).toMatch(/Cancelled\.\n$/);
    expect([...drafts(), ...readdirSync(out)]).toEqual([]);
    expect(() => process.kill(-child.pid, 0)).toThrow('ESRCH');
  });
});

test('a label is only ever text, and stays under its own panel', async () => {
  const plain = await stripOf(upTo(3).map(() => join(cwd, takes[3])));
  const labels = {
    before: `';[0:v]negate,%{pts} \\:"$(x)" ${'W'.repeat(5000)}`,
    source: '\0\n\u001b[31m\ud800\u202e原画 🎬',
  };
  const frames = await framesOf({ ...plain, path: await labelledStrip(plain, labels) }, BAR);
  expect(numbersOn(frames, plain.panels)).toEqual(upTo(3).map(() => [0, 1]));
  expect(plain.panels.map((panel) => lettering(frames[1], panel) > 0)).toEqual([true, false, true]);
});
