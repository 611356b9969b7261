import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { lotKey } from '../../src/main/catalog/lot-view.ts';
import { openRound } from '../../src/main/review/open.ts';
import { startStudio } from '../../src/main/server/start.ts';
import { cachePath } from '../../src/main/system/places.ts';
import { answer, smallLot } from '../support/lots.ts';
import { scratch } from '../support/scratch.ts';
import { getJson, postTask } from '../support/studio.ts';

let lot;
let round;
let studio;
let door;

beforeAll(async () => {
  lot = await smallLot();
  round = await openRound(lot, { after: 'new' });
  studio = await startStudio({ folder: dirname(lot.path) });
  door = new URL(studio.url).pathname;
});
afterAll(() => studio.close());

/** Unlike fetch, this sends any Host, and a path as it is written. */
function ask(path, { body, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const target = { host: '127.0.0.1', port: new URL(studio.origin).port, path, agent: false, ...options };
    request(target, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, headers: response.headers, text });
    })
      .on('error', reject)
      .end(body);
  });
}

test('the studio opens to its token, on its own host, from its own pages', async () => {
  const { port } = new URL(studio.origin);
  const statusOf = async (headers, path = door) => (await ask(`${path}api/folder`, { headers })).status;
  expect(await statusOf({})).toBe(200);
  expect(await statusOf({ host: `localhost:${port}`, origin: `http://localhost:${port}` })).toBe(200);
  expect(await statusOf({}, `/studio/${'0'.repeat(48)}/`)).toBe(403);
  expect(await statusOf({}, '/')).toBe(404);
  expect(await statusOf({ host: `rebound.example:${port}` })).toBe(403);
  expect(await statusOf({ host: '127.0.0.1:1' })).toBe(403);
  for (const origin of ['http://other.example', 'http://127.0.0.1:1', 'null'])
    expect(await statusOf({ origin })).toBe(403);
});

test('every answer carries a strict content policy, and hides its URL from other sites', async () => {
  for (const path of [door, `${door}api/folder`, round.seats[0].link, '/nowhere']) {
    const { headers } = await ask(path);
    expect(headers['content-security-policy']).toMatch(/^default-src 'self';/);
    expect(headers['content-security-policy']).not.toContain('unsafe');
    expect(headers).toMatchObject({
      'referrer-policy': 'no-referrer',
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-store',
    });
  }
});

test('a link that lost its last slash still opens', async () => {
  for (const path of [door, round.seats[0].link]) {
    expect((await ask(path.slice(0, -1))).headers.location).toBe(path);
  }
});

test("a seat's token opens its own seat, and nothing else", async () => {
  const { link } = round.seats[0];
  const token = link.split('/')[2];
  expect((await ask(`${link}brief`)).status).toBe(200);
  expect((await ask(`/seat/${round.round}.${'0'.repeat(32)}/brief`)).status).toBe(403);
  expect((await ask(`/seat/${door.split('/')[2]}/strip.mp4`)).status).toBe(403);
  for (const path of [
    `/studio/${token}/`,
    `/studio/${token}/api/folder`,
    `${link}api/folder`,
    `${link}assets/..%2f..%2fstudio%2findex.html`,
  ]) {
    expect((await ask(path)).status, path).toBeGreaterThanOrEqual(403);
  }
});

test("a fault in the lot reaches the critic without the take's name", async () => {
  const media = join(lot.path, 'takes/new/media');
  const { seats } = await openRound(lot, { after: 'new', critics: 2 });
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  renameSync(media, `${media}-away`);
  const { status, text } = await ask(`${seats[0].link}brief`).finally(() =>
    renameSync(`${media}-away`, media),
  );
  expect([status, text.includes('new'), logged.mock.calls.join()]).toEqual([
    503,
    false,
    expect.stringContaining('new.mp4'),
  ]);
  logged.mockRestore();
});

test('a critic is told that the served folder has moved, and goes on once it is back', async () => {
  const [{ link }] = (await openRound(lot, { after: 'new', critics: 2 })).seats;
  const folder = join(lot.path, '..');
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  renameSync(folder, `${folder}-away`);
  const { status, text } = await ask(`${link}brief`).finally(() => renameSync(`${folder}-away`, folder));
  logged.mockRestore();
  expect([status, text.includes(folder)]).toEqual([503, false]);
  expect(text).toContain('moved or renamed');
  expect((await ask(`${link}brief`)).status).toBe(200);
});

test('votes stay sealed in the studio while a round is open', async () => {
  const { verdict } = await answer(lot, round, 0, { name: 'A name to find' });
  const base = `lots/${lotKey(lot.path)}`;
  for (const path of [
    `rounds/${round.round}/results`,
    ...['evidence', 'file'].map((route) => `${route}?ref=takes/../reviews/${verdict}.json`),
  ]) {
    expect(await getJson(studio, `${base}/${path}`)).toEqual({
      error: expect.stringContaining('still open'),
    });
  }
  expect(JSON.stringify(await getJson(studio, base))).not.toMatch(/after_side|preference|A name to find/);
});

test("a lot's own page is sent as a download, so that it cannot run with the studio's token", async () => {
  writeFileSync(join(lot.path, 'index.html'), '<script>alert(1)</script>');
  const { headers } = await fetch(`${studio.url}api/lots/${lotKey(lot.path)}/file?ref=index.html`);
  expect([headers.get('content-type'), headers.get('content-disposition')]).toEqual([
    'application/octet-stream',
    'attachment',
  ]);
});

test('no link leads out of the open folder', async () => {
  const outside = await smallLot({ name: 'private' });
  symlinkSync(outside.path, join(dirname(lot.path), 'linked'));
  expect((await getJson(studio, 'folder')).lots.map(({ id }) => id)).toEqual(['walk']);
  expect((await getJson(studio, `lots/${lotKey(outside.path)}`)).error).toContain('not in');

  const leaky = await smallLot({ folder: dirname(lot.path), name: 'leaky' });
  renameSync(join(leaky.path, 'takes/old/media'), join(leaky.path, 'aside'));
  symlinkSync(join(outside.path, 'takes/old/media'), join(leaky.path, 'takes/old/media'));
  expect((await getJson(studio, `lots/${lotKey(leaky.path)}/poster?take=old`)).error).toContain(
    'leads outside',
  );
});

test('a request names uploads, never paths, and an upload stays in its batch', async () => {
  const secret = join(scratch(), 'secret.mp4');
  writeFileSync(secret, 'secret');
  const added = await postTask(studio, `lots/${lotKey(lot.path)}/takes`, { name: 'stolen', media: secret });
  expect(added).toEqual({ error: 'Choose one file, or one folder, again.' });

  for (const name of ['..%2fescaped', '..%2f..%2fescaped', `${'a%2f'.repeat(17)}b`]) {
    expect((await ask(`${door}uploads/${randomUUID()}/${name}`, { method: 'PUT', body: 'x' })).status).toBe(
      422,
    );
  }
  expect([existsSync(cachePath('escaped')), readdirSync(cachePath('uploads')).includes('escaped')]).toEqual([
    false,
    false,
  ]);
});

test('what is past a limit is refused before it is read', async () => {
  const claim = (bytes) => ({ 'content-length': String(bytes) });
  const verdict = await ask(`${round.seats[0].link}verdict`, { method: 'POST', headers: claim(2 ** 20 + 1) });
  const change = await ask(`${door}api/folder`, { method: 'POST', headers: claim(2 ** 20 + 1) });
  const upload = await ask(`${door}uploads/${randomUUID()}/big.mov`, {
    method: 'PUT',
    headers: claim(2 ** 36 + 1),
  });
  expect([verdict.status, change.status, upload.status]).toEqual([413, 413, 422]);
  expect(upload.text).toContain('64 GB');
});

test('a port that is taken is refused in words', async () => {
  const port = Number(new URL(studio.origin).port);
  await expect(startStudio({ folder: scratch(), port })).rejects.toThrow(`Port ${port} is taken`);
});
