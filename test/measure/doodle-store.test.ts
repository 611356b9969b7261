// Adding real doodles and models. Every download is from a server of the test's own.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeEach, describe, expect, test } from 'vitest';
import { Refusal } from '../../src/common/refusal.ts';
import { addModel, listModels } from '../../src/main/doodles/models.ts';
import { receive } from '../../src/main/doodles/receive.ts';
import { addReferences, listReferences } from '../../src/main/doodles/references.ts';
import { parseReferences } from '../../src/main/doodles/references.worker.ts';
import { sha256 } from '../../src/main/system/hash.ts';
import { downloadFile } from '../../src/main/system/incoming.ts';
import { homePath } from '../../src/main/system/places.ts';
import { sweatbox, sweatboxJson } from '../support/cli.ts';
import {
  configOf,
  fenceRecords,
  linesOf,
  modelBytes,
  modelFolder,
  saved,
  serveFiles,
} from '../support/doodles.ts';
import { scratch } from '../support/scratch.ts';

const RECORDS = fenceRecords(30);
const TEXT = linesOf(RECORDS);

const parse = (text) => parseReferences(Buffer.from(text), 'fence.ndjson');
const changed = (change) => linesOf(RECORDS.map((record) => ({ ...record, ...change(record) })));
const withPoints = (change) =>
  changed(({ drawing }) => ({ drawing: drawing.map((stroke) => stroke.map((axis) => axis.map(change))) }));

async function expectRefusal(promise, words) {
  await expect(promise).rejects.toThrow(words);
  await expect(promise).rejects.toBeInstanceOf(Refusal);
}

beforeEach(() => {
  process.env.SWEATBOX_HOME = scratch();
});

describe('a file of doodles', () => {
  test.each(
    Object.entries({
      'a byte-order mark, CRLF and empty lines': `\ufeff${TEXT.replaceAll('\n', '\r\n \r\n')}`,
      'no last line end': TEXT.trimEnd(),
      'numbers as strings': withPoints(String),
      "the CSV export's strings": changed(({ drawing }) => ({
        drawing: JSON.stringify(drawing),
        recognized: 'True',
      })),
      'a capital letter, and nothing about recognition': changed(() => ({
        word: 'Fence',
        recognized: undefined,
      })),
      "the screen's own pixels": withPoints((value) => value * 2 + 300),
      'unrecognised doodles too': TEXT + changed(() => ({ recognized: 'FALSE' })),
    }),
  )('reads the same with %s', (_, text) => {
    expect(parse(text)).toEqual(parse(TEXT));
  });

  test.each([
    ['', 'holds 0 recognised doodles'],
    [TEXT.slice(0, -9), 'fence.ndjson, line 30 is damaged'],
    [`${TEXT}{"word": "fence"}`, 'line 31: it lacks "drawing"'],
    [`${TEXT}{"drawing": [[[1, 2], [3]]]}`, 'equally long'],
    [`${TEXT}{"drawing": [[[1e999], [3]]]}`, 'line 31'],
    [TEXT + changed(() => ({ word: 'owl' })), 'mixes "fence" with "owl"'],
  ])('is refused for a reason: %#', (text, words) => {
    expect(() => parse(text)).toThrow(words);
  });
});

describe('a download', () => {
  test('of doodles stops after 2.5 MB, at the end of a line, and reports its progress', async () => {
    const padded = changed(() => ({ note: 'x'.repeat(30_000) }));
    using server = await serveFiles({ '/endless': (response) => response.write(padded.repeat(4)) });
    const reports = [];
    const report = (progress) => reports.push(progress);
    const { path, doodles } = await addReferences({ source: `${server.origin}/endless` }, { report });
    const kept = readFileSync(path, 'utf8');
    expect(doodles).toBe(82);
    expect(padded.repeat(4).startsWith(kept) && kept.endsWith('\n')).toBe(true);
    expect(reports.filter(({ label }) => label === 'Downloading the doodles').length).toBeGreaterThan(1);
  });

  test('follows a redirect, unpacks, and checks the hash of the whole file', async () => {
    using server = await serveFiles({
      '/moved': (response) => response.writeHead(302, { location: '/packed' }).end(),
      '/packed': (response) => response.setHeader('content-encoding', 'gzip').end(gzipSync(TEXT)),
    });
    const wanted = { name: 'it', limit: 2 ** 20, head: 200 };
    const head = await receive(
      `${server.origin}/moved`,
      { ...wanted, sha256: sha256(TEXT).toUpperCase() },
      {},
    );
    expect(String(head)).toBe(linesOf(RECORDS.slice(0, 1)));
    await expectRefusal(
      receive(`${server.origin}/moved`, { ...wanted, sha256: sha256(head) }, {}),
      'has the SHA-256',
    );
    await expectRefusal(
      receive(`${server.origin}/packed`, { name: 'it', limit: 999 }, {}),
      'larger than the limit',
    );
  });

  test('that fails or is cancelled leaves what was there', async () => {
    const { path } = await addReferences({ source: saved('fence.ndjson', TEXT) });
    const start = linesOf(RECORDS.slice(0, 9));
    using server = await serveFiles({
      '/short': (response) =>
        response.setHeader('content-length', TEXT.length).write(start, () => response.destroy()),
      '/page': '<!doctype html><title>Sign in</title>',
      '/slow': (response) => response.write(start),
    });
    const add = (name, work) =>
      addReferences({ category: 'fence', source: `${server.origin}/${name}` }, work);
    await expectRefusal(add('missing'), 'status 404');
    await expectRefusal(add('short'), 'broke off');
    await expectRefusal(add('page'), 'line 1 is damaged');
    const controller = new AbortController();
    const cancelled = add('slow', { signal: controller.signal, report: () => controller.abort() });
    await expect(cancelled).rejects.toMatchObject({ name: 'AbortError' });
    expect([readdirSync(homePath('references')), readFileSync(path, 'utf8')]).toEqual([
      ['fence.ndjson'],
      TEXT,
    ]);
  });

  test('is given up when it stalls, before or after it starts', async () => {
    using server = await serveFiles({ '/mute': () => {}, '/stuck': (response) => response.write('{') });
    for (const name of ['mute', 'stuck']) {
      const reading = downloadFile(`${server.origin}/${name}`, undefined, 0.2).then(({ chunks }) =>
        Array.fromAsync(chunks),
      );
      await expectRefusal(reading, 'sent nothing for 0.2 seconds');
    }
  });

  test('of a model takes both files, and is refused at once if it is too large', async () => {
    using server = await serveFiles({
      '/ours/resolve/main/config.json': configOf(),
      '/ours/resolve/main/onnx/model.onnx': modelBytes(),
      '/huge/config.json': configOf(),
      '/huge/onnx/model.onnx': (response) => response.setHeader('content-length', 2 ** 31).write('x'),
    });
    const source = `${server.origin}/ours/resolve/main`;
    await expectRefusal(addModel({ source: `${server.origin}/huge/` }), 'limit of 256 MB');
    await expectRefusal(addModel({ source, sha256: sha256('') }), 'has the SHA-256');
    const kept = await addModel({ source, sha256: sha256(modelBytes()) });
    expect(kept).toMatchObject({ name: expect.stringMatching(/^ours-\w{8}$/), labels: 2, in_use: true });
  });
});

describe('a model', () => {
  test.each([
    [{ weights: 'version https://git-lfs.github.com/spec/v1' }, 'does not load as a model'],
    [{ weights: modelBytes({ side: 32 }) }, 'cannot read a doodle'],
    [{ weights: modelBytes({ gain: NaN }) }, 'one score for each'],
    [{ config: configOf(['a', 'b', 'c']) }, 'each of its 3 labels'],
    [{ config: '{"id2label": {"1": "a", "2": "b"}}' }, 'lacks "0"'],
    [{ config: '{}' }, 'lacks "id2label"'],
  ])('is tried before it is kept: %#', async (flaw, words) => {
    await expectRefusal(addModel({ source: modelFolder(flaw) }), words);
    expect(existsSync(homePath('models')) ? readdirSync(homePath('models')) : []).toEqual([]);
  });

  test('is in use once it is the last added, and adding it again mends it', async () => {
    const first = await addModel({ source: modelFolder() });
    const flat = join(scratch(), 'flat');
    saved('config.json', `\ufeff${configOf()}`, flat);
    await addModel({ source: saved('model.onnx', modelBytes(), flat) });
    expect((await listModels()).map(({ in_use }) => in_use)).toEqual([true, false]);
    rmSync(join(first.path, 'config.json'));
    expect(await addModel({ source: modelFolder() })).toEqual(first);
    expect((await listModels()).map(({ in_use }) => in_use)).toEqual([false, true]);
  });
});

test('the commands add and list, and repeating them does no harm', async () => {
  const file = saved('doodles.ndjson', TEXT);
  const kept = await sweatboxJson(['reference', 'add', file]);
  expect(kept).toMatchObject({ category: 'fence', doodles: 30 });
  expect(await sweatboxJson(['reference', 'add', 'Fence', file])).toEqual(kept);
  expect(await sweatboxJson(['reference', 'list'])).toEqual({ references: [kept] });
  const model = await sweatboxJson(['model', 'add', modelFolder()]);
  expect(await sweatboxJson(['model', 'list'])).toEqual({ models: [model] });
  const { code, stderr } = await sweatbox(['reference', 'add', '../fence', file]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('cannot be a category')]);
  expect(await listReferences()).toEqual([kept]);
});
