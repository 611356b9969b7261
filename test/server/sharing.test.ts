import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openRound } from '../../src/main/review/open.ts';
import { roundStatus } from '../../src/main/rounds/status.ts';
import { localAddresses, parseShareOptions, sharedUrl } from '../../src/main/server/addresses.ts';
import { startStudio } from '../../src/main/server/start.ts';
import { sweatbox, sweatboxJson } from '../support/cli.ts';
import { ask, inNewBrowser, ON_LOOPBACK, sitDown } from '../support/critics.ts';
import { smallLot } from '../support/lots.ts';
import { getJson, launchStudio, postTask } from '../support/studio.ts';
import {
  answerAt,
  lot,
  newLink,
  outcome,
  POST,
  replaceStudio,
  round,
  shared,
  shareStudio,
  studio,
  studioRequests,
} from './shared-studio.ts';

shareStudio();

describe('the shared port', () => {
  test("has none of the studio's routes, and no seat's own link", async () => {
    const link = await newLink();
    const requests = studioRequests();
    expect(requests.length).toBeGreaterThan(40);
    for (const { method, path } of requests) {
      const doors = [new URL(studio.url).pathname.slice(1), ...(path.startsWith('api') ? [link.path] : [])];
      for (const door of doors)
        expect((await ask(shared + door + path, { method })).status, door + path).toBe(404);
    }
    const seat = (await roundStatus(lot, round)).seats[0].link.slice(1);
    expect((await ask(`${shared}${seat}brief`)).status).toBe(404);
  });

  test("answers to this machine's addresses and its own pages only", async () => {
    const { url } = await newLink();
    const statusOf = async (headers) => (await ask(url, { headers })).status;
    expect(await statusOf({ host: '192.0.2.7:7924', origin: 'http://192.0.2.7:7924' })).toBe(200);
    for (const headers of [
      { host: 'rebound.example' },
      { origin: 'http://other.example' },
      { origin: 'null' },
    ])
      expect(await statusOf(headers)).toBe(403);
  });

  test('works under a public address, whether or not the proxy changes the host and the path', async () => {
    const other = await startStudio({ folder: lot.path });
    const base = await other.share({ ...ON_LOOPBACK, public_url: ' HTTPS://Review.example/año 2' });
    expect(base).toBe('https://review.example/a%C3%B1o%202/');
    const direct = `http://127.0.0.1:${(await getJson(other, 'sharing')).options.port}/`;
    const { path } = await newLink();
    const claim = `${inNewBrowser(path)}claim`;
    for (const prefix of ['', 'a%C3%B1o%202/']) {
      for (const host of [{}, { host: 'review.example' }]) {
        const headers = { ...host, origin: 'https://review.example' };
        expect((await ask(direct + prefix + claim, { ...POST, headers })).status).toBe(200);
      }
      const { location } = (await ask(direct + prefix + path.slice(0, -1))).headers;
      expect(new URL(location, base + path.slice(0, -1)).href).toBe(base + path);
    }
    await other.close();
  });

  test('closes when sharing stops, and a link carries on in the next studio to share it', async () => {
    const critic = await sitDown((await newLink()).url);
    const { options } = await getJson(studio, 'sharing');
    const next = await startStudio({ folder: dirname(lot.path) });
    await expect(next.share(options)).rejects.toThrow('Another Sweatbox may be sharing');
    await postTask(studio, 'sharing/stop');
    await expect(ask(shared, { agent: false })).rejects.toThrow('ECONNREFUSED');
    await replaceStudio(next);
    expect((await postTask(studio, 'sharing', options)).result).toBe(shared);
    expect((await answerAt(critic)).status).toBe(200);
  });

  test('is named by the address that a phone is likeliest to reach', () => {
    const on = (address, internal = false) => [{ address, family: 'IPv4', internal }];
    const interfaces = { lo: on('127.0.0.1', true), docker0: on('192.0.2.1'), wlan0: on('192.0.2.2') };
    expect(localAddresses(interfaces)).toEqual(['192.0.2.2', '192.0.2.1']);
    expect(sharedUrl({ host: '::1' })).toBe('http://[::1]:7924/');
    for (const public_url of [
      'review.example',
      'ftp://review.example',
      'https://a:b@review.example',
      'https://review.example/?a',
    ])
      expect(() => parseShareOptions({ public_url })).toThrow('is not a public address');
  });
});

test('the command line gives out, shares and revokes links, from several processes at once @long', async () => {
  const own = await smallLot({ source: false });
  await openRound(own, { after: 'new', critics: 4 });
  const invited = await Promise.all([1, 2, 3].map(() => sweatboxJson(['review', 'invite', own.path])));
  expect(invited.map(({ places }) => places[0].seat).sort()).toEqual(['s1', 's2', 's3']);

  const served = await launchStudio([
    'serve',
    own.path,
    '--share-host',
    '127.0.0.1',
    '--share-port',
    '0',
    '--json',
  ]);
  try {
    const { links } = JSON.parse(served.line).share;
    expect(links.map(({ id }) => id)).toEqual(expect.arrayContaining(invited.map(({ id }) => id)));
    expect((await sweatbox(['review', 'invite', own.path, '--seat', '4'])).stdout).toContain(links[3].url);
    expect((await sweatbox(['review', 'invite', own.path])).code).toBe(2);
    await sitDown(links[0].url);
    await sweatboxJson(['review', 'revoke', own.path, '2']);
    expect(outcome(await ask(`${inNewBrowser(links[1].url)}sitting`))).toEqual([403, 'revoked']);
    const { invitations } = await sweatboxJson(['review', 'status', own.path]);
    expect(invitations.map(({ state }) => state)).toEqual(['opened', 'revoked', 'invited', 'invited']);
  } finally {
    await served.stop();
  }
});
