// Drafts, renames, exports, and what a user is told when the disk refuses.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { openLot } from '../../src/main/lots/lot.ts';
import { runFfmpeg } from '../../src/main/media/ffmpeg/run.ts';
import { stageStills } from '../../src/main/media/pictures/stills.ts';
import { withDraft } from '../../src/main/system/drafts.ts';
import { createFolderWhole, replaceFile, writeOnce } from '../../src/main/system/durable.ts';
import { userMessage } from '../../src/main/system/errors.ts';
import { exportFile } from '../../src/main/system/exports.ts';
import { parseJson, refuseDeepNesting } from '../../src/main/system/json.ts';
import { parseExact } from '../../src/main/system/python-json.ts';
import { launcher } from '../support/cli.ts';
import { movies } from '../support/movies.ts';
import { scratch } from '../support/scratch.ts';

const read = (path) => fs.readFileSync(path, 'utf8');
const fault = (code, more) => Object.assign(new Error(code), { code, syscall: 'write', ...more });
const toldOf = (writing) => writing.then(() => 'It succeeded.', userMessage);

/** Another process, stopped half way through filling a folder. */
async function writerOf(path) {
  const durable = new URL('../../src/main/system/durable.ts', import.meta.url);
  const script = `import { createFolderWhole, writeOnce } from '${durable}';
    await createFolderWhole(process.argv[1], async (draft) => {
      await writeOnce(draft + '/media/a.mp4', 'pictures');
      console.log('half way');
      await new Promise(() => process.stdin.resume());
    });`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', script, path]);
  await once(child.stdout, 'data');
  return () => child.kill('SIGKILL') && once(child, 'exit');
}

describe('drafts', () => {
  test("a writer's draft stays while it lives, and goes with the next write once it is killed", async () => {
    const folder = scratch();
    const kill = await writerOf(join(folder, 'take'));
    await replaceFile(join(folder, 'a'), '');
    expect(fs.readdirSync(folder)).toHaveLength(2);
    await kill();
    await writeOnce(join(folder, 'b'), '');
    expect(fs.readdirSync(folder)).toEqual(['a', 'b']);
  });

  test("opening a lot clears away a killed take's media", async () => {
    const lot = scratch();
    fs.writeFileSync(join(lot, 'item.json'), '{"title":"walk"}');
    await (await writerOf(join(lot, 'takes/v1')))();
    expect(fs.readdirSync(join(lot, 'takes'))).toHaveLength(1);
    await openLot(lot);
    expect(fs.readdirSync(join(lot, 'takes'))).toEqual([]);
  });

  test("another machine's draft is given a day", async () => {
    const folder = scratch();
    const [fresh, stale] = ['.sweatbox-draft-abcdef-99999999-a', '.sweatbox-draft-0123456789ab'];
    for (const name of [fresh, stale]) fs.writeFileSync(join(folder, name), '');
    fs.utimesSync(join(folder, stale), 0, Date.now() / 1000 - 25 * 3600);
    await replaceFile(join(folder, 'a'), '');
    expect(fs.readdirSync(folder)).toEqual([fresh, 'a']);
  });

  test.skipIf(process.platform === 'win32')(
    'a replaced file keeps its permissions and its link, and the last of several writes stands',
    async () => {
      const [real, link] = [join(scratch(), 'real'), join(scratch(), 'link')];
      fs.writeFileSync(real, '', { mode: 0o640 });
      fs.symlinkSync(real, link);
      await Promise.all(['long'.repeat(1e6), 'last'].map((text) => replaceFile(link, text)));
      expect([read(real), fs.statSync(real).mode & 0o777]).toEqual(['last', 0o640]);
    },
  );
});

describe('on Windows', () => {
  const { platform } = process;
  const { rename } = fs.promises;
  const renameAsWindows = (isRefused) => {
    Object.defineProperty(process, 'platform', { value: 'win32' });
    fs.promises.rename = async (from, to) => {
      const code = isRefused(to);
      return code ? Promise.reject(fault(code, { path: from, dest: to })) : rename(from, to);
    };
    syncBuiltinESMExports();
  };
  afterEach(() => {
    Object.defineProperty(process, 'platform', { value: platform });
    fs.promises.rename = rename;
    syncBuiltinESMExports();
  });

  test('a rename waits for whatever has the file open', async () => {
    const [path, refusals] = [join(scratch(), 'a'), ['EPERM', 'EBUSY', 'EACCES']];
    renameAsWindows(() => refusals.pop());
    await replaceFile(path, 'new');
    expect([read(path), refusals]).toEqual(['new', []]);
  });

  test('two requests for the same stills both get them', async () => {
    renameAsWindows((to) => {
      if (!fs.existsSync(to)) fs.mkdirSync(to);
      return 'EPERM';
    });
    expect(fs.existsSync(await stageStills([Buffer.from('raced')], 'png'))).toBe(true);
  });

  test('a file that stays busy is said to be in use', () => {
    expect(userMessage(fault('EBUSY', { path: 'walk.csv' }))).toMatch(/^walk\.csv: it is in use/);
  });
});

describe.skipIf(process.platform !== 'linux')('a full disk is named by what was being written', () => {
  const path = join(scratch(), 'v1');
  const full = (at) => `${at}: the disk is full. Free some space and try again.`;

  test('from an open file', async () => {
    const writing = createFolderWhole(path, () => fs.promises.writeFile('/dev/full', 'a'));
    expect(await toldOf(writing)).toBe(full(path));
  });

  test('from a copy, which is not the fault of the disk that it came from', async () => {
    const copying = withDraft(path, async (draft) => {
      throw fault('ENOSPC', { path: '/camera/a.mp4', dest: join(draft, 'a.mp4') });
    });
    expect(await toldOf(copying)).toBe(full(join(path, 'a.mp4')));
  });

  test('from ffmpeg', async () => {
    const from = (async function* () {
      yield Buffer.alloc(640 * 480);
    })();
    const inputs = [{ from, options: ['-f', 'rawvideo', '-pix_fmt', 'gray', '-s', '640x480'] }];
    const outputs = [{ to: '/dev/full', options: ['-f', 'rawvideo'] }];
    expect(await toldOf(runFfmpeg({ inputs, outputs }))).toBe(full('/dev/full'));
  });
});

test.skipIf(process.platform === 'win32')(
  "Ctrl-C reaches the launcher's child on Windows without killing it",
  async () => {
    const [folder, media] = [scratch(), await movies()];
    // An older Node on Windows, where any signal that is sent ends the process at once.
    const windows = `import { ChildProcess } from 'node:child_process';
    Object.defineProperty(process.versions, 'node', { value: '20.0.0' });
    Object.defineProperty(process, 'platform', { value: 'win32' });
    ChildProcess.prototype.kill = function () { process.kill(this.pid, 'SIGKILL'); };`;
    const args = [
      'strip',
      '--before',
      media.old,
      '--after',
      media.new,
      '--slide-after',
      '90000',
      '--height',
      '90',
    ];
    const preload = ['--import', `data:text/javascript,${encodeURIComponent(windows)}`];
    const child = spawn(process.execPath, [...preload, launcher, ...args, '-o', join(folder, 'a.mp4')]);
    child.stderr.on('data', (text) => text.includes('Building') && child.kill('SIGINT'));
    expect(await once(child, 'exit')).toEqual([130, null]);
    expect(fs.readdirSync(folder)).toEqual([]);
  },
);

test('an export replaces its own file wherever that was moved, and never one that was edited', async () => {
  const [path, moved] = [join(scratch(), 'a.csv'), join(scratch(), 'b.csv')];
  await exportFile(path, 'first');
  fs.renameSync(path, moved);
  await exportFile(moved, 'second');
  fs.appendFileSync(moved, ', marked');
  await expect(exportFile(moved, 'third')).rejects.toThrow(`${moved} is there already`);
  expect([read(moved), fs.readdirSync(join(moved, '..'))]).toEqual(['second, marked', ['b.csv']]);
});

describe('nesting', () => {
  test('past the limit is refused before anything is parsed', () => {
    const parse = vi.spyOn(JSON, 'parse');
    const text = '['.repeat(1e6) + ']'.repeat(1e6);
    expect(() => parseJson(Buffer.from(text), 'poses.json', (value) => value)).toThrow(
      'poses.json is nested deeper than the limit of 64 levels.',
    );
    expect(() => parseExact(text, 'input.json')).toThrow('limit of 32');
    expect(parse).not.toHaveBeenCalled();
    parse.mockRestore();
  });

  test('is counted exactly, whatever the strings hold', () => {
    const depthOf = (value) =>
      value instanceof Object ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;
    const values = fc
      .jsonValue({ stringUnit: fc.constantFrom(...'[]{}"\\a') })
      .map((value) => JSON.stringify([value]));
    return fc.assert(
      fc.property(values, (text) => {
        const depth = depthOf(JSON.parse(text));
        refuseDeepNesting(text, 'It', depth);
        expect(() => refuseDeepNesting(text, 'It', depth - 1)).toThrow('nested');
      }),
    );
  });
});
