import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { lotKey } from '../../src/main/catalog/lot-view.ts';
import { cancelRound } from '../../src/main/review/closing/close.ts';
import { MAX_VERDICT_BYTES } from '../../src/main/review/judging/intake.ts';
import { openRound } from '../../src/main/review/opening/open.ts';
import { tokenOf } from '../../src/main/review/seating/admission.ts';
import {
  invitationsTo,
  invite,
  inviteToFreeSeat,
  reissue,
  revoke,
} from '../../src/main/review/seating/invitations.ts';
import { inviteAllByLink, inviteByLink, revokeIn } from '../../src/main/review/seating/links.ts';
import { roundStatus } from '../../src/main/review/status.ts';
import { startStudio } from '../../src/main/server/index.ts';
import { localAddresses, parseShareOptions, sharedUrl } from '../../src/main/server/sharing/address.ts';
import { REQUESTS_A_MINUTE } from '../../src/main/server/sharing/guards.ts';
import { studioRoutes } from '../../src/main/server/studio/index.ts';
import { cachePath } from '../../src/main/system/places.ts';
import { sweatbox, sweatboxJson } from '../support/cli.ts';
import { ask, inNewBrowser, ON_LOOPBACK, sitDown } from '../support/critics.ts';
import { letViewingPass, smallLot } from '../support/lots.ts';
import { getJson, launchStudio, postTask } from '../support/studio.ts';
import { verdictBytes } from '../support/verdicts.ts';

const POST = { method: 'POST' };

let lot;
let round;
let studio;
let shared;

beforeAll(async () => {
  lot = await smallLot({ source: false });
  round = await newRound(20);
  studio = await startStudio({ folder: dirname(lot.path) });
  shared = await studio.share(ON_LOOPBACK);
});
afterAll(() => studio.close());

/** Rounds of one size are one round, so each test asks for a size of its own. */
const newRound = async (critics) => (await openRound(lot, { after: 'new', critics })).round;
const newLink = async (request = {}) => {
  const invitation = await inviteByLink(lot, round, request);
  return { ...invitation, url: shared + invitation.path };
};
const stateOf = async ({ id }) =>
  (await getJson(studio, `lots/${lotKey(lot.path)}/rounds/${round}/invitations`)).find(
    (each) => each.id === id,
  ).state;
const outcome = ({ status, json }) => [status, json?.fault];
const answerAt = ({ trial, brief }, opinion) => {
  letViewingPass(brief);
  return ask(`${trial}verdict`, { body: verdictBytes(brief, opinion) });
};
/** Each of the studio's routes, with something in place of its parameters. */
const studioRequests = () =>
  studioRoutes({}).routes.flatMap(({ method, path }) => {
    const filled = path.replace(/:\w+\{(\w+)\|.*?\}/g, '$1').replace(/:\w+(\{.*?\})?/g, 'x.js');
    return method === 'ALL' ? [] : { method, path: filled.slice(1) };
  });

describe('invitations', () => {
  test('no seat is given out twice, whatever is asked at once', async () => {
    const id = await newRound(3);
    const steps = fc.array(fc.constantFrom('invite', 'invite', 'revoke', 'reissue'), { maxLength: 8 });
    const given = [];
    const step = async (kind, index) => {
      const old = given[index % given.length];
      if (kind === 'invite' || !old) given.push(await inviteToFreeSeat(lot, id, { via: 'link' }));
      else if (kind === 'reissue') given.push(await reissue(old.id));
      else await revoke(old.id);
    };
    await fc.assert(
      fc.asyncProperty(steps, async (kinds) => {
        for (const { reason } of await Promise.allSettled(kinds.map(step)))
          expect(reason?.message ?? 'no free seat').toContain('no free seat');
        const live = [];
        for (const each of new Set(given.map(tokenOf)))
          if ((await ask(`${inNewBrowser(`${shared}join/${each}/`)}sitting`)).status === 200) live.push(each);
        const held = (await invitationsTo(id)).filter(({ revoked_at }) => revoked_at === null);
        expect(live.sort()).toEqual(held.map(tokenOf).sort());
      }),
      { numRuns: 8 },
    );
  });

  test('a name or a seat that has a link gets the same one again', async () => {
    const first = await newLink({ name: 'Critic 9' });
    const { seat } = first.places[0];
    for (const again of [{ name: ' CRITIC  9' }, { seat }, { seat: seat.slice(1) }])
      expect((await newLink(again)).id).toBe(first.id);
    await expect(newLink({ seat, name: 'Critic 8' })).rejects.toThrow(
      'already given out by link to Critic 9',
    );
    await expect(newLink({ seat: '21' })).rejects.toThrow('from 1 to 20');
    await revokeIn(lot, round, seat);
    expect((await newLink()).places).toEqual(first.places);
  });
});

describe('a link', () => {
  test('is left whole by a preview, and kept by the first browser to begin', async () => {
    const link = await newLink();
    const browsers = [inNewBrowser(link.url), inNewBrowser(link.url)];
    for (const path of ['sitting', 'claim']) await ask(browsers[0] + path);
    expect(outcome(await ask(`${browsers[0]}trials/0/strip.mp4`))).toEqual([403, 'unknown_seat']);
    expect([(await ask(link.url)).status, await stateOf(link)]).toEqual([200, 'invited']);

    const claims = await Promise.all(browsers.map((base) => ask(`${base}claim`, POST)));
    expect(claims.map(outcome).sort()).toEqual([
      [200, undefined],
      [403, 'link_used'],
    ]);
    const [first, second] = claims[0].status === 200 ? browsers : browsers.toReversed();
    expect([(await ask(`${first}claim`, POST)).status, await stateOf(link)]).toEqual([200, 'opened']);
    for (const path of ['sitting', 'trials/0/brief', 'trials/0/strip.mp4'])
      expect([(await ask(first + path)).status, outcome(await ask(second + path))]).toEqual([
        200,
        [403, 'link_used'],
      ]);
  });

  test('is refused once revoked, and its successor works', async () => {
    const link = await newLink({ name: 'Critic 2' });
    const critic = await sitDown(link.url);
    await postTask(studio, `invitations/${link.id}/revoke`);
    expect([outcome(await answerAt(critic)), await stateOf(link)]).toEqual([[403, 'revoked'], 'revoked']);

    const { result: next } = await postTask(studio, `invitations/${link.id}/reissue`);
    const again = await sitDown(shared + next.path);
    expect((await answerAt(again, { name: 'Critic 3' })).json.error).toContain('is for Critic 2');
    expect([(await answerAt(again, { name: 'critic 2' })).status, await stateOf(next)]).toEqual([
      200,
      'answered',
    ]);
  });

  test("cannot be forged, or made from a packet's or a seat's token", async () => {
    const { id, path } = await newLink();
    const packet = await inviteToFreeSeat(lot, round, { via: 'packet' });
    const seat = (await roundStatus(lot, round)).seats[0].link.split('/')[2];
    const own = path.split('/')[1];
    for (const token of [
      id,
      `${id}.${packet.secret}`,
      `${own}.x`,
      own.toUpperCase(),
      tokenOf(packet),
      seat,
      '..%2fsettings',
    ]) {
      const reply = await ask(`${inNewBrowser(`${shared}join/${token}/`)}claim`, POST);
      expect(outcome(reply), token).toEqual([403, 'unknown_seat']);
    }
  });

  test('refuses an oversized verdict in words, whether or not its length is stated', async () => {
    const { trial } = await sitDown((await newLink()).url);
    for (const headers of [{}, { 'transfer-encoding': 'chunked' }]) {
      const { status, json } = await ask(`${trial}verdict`, {
        body: Buffer.alloc(MAX_VERDICT_BYTES + 1, ' '),
        headers,
      });
      expect([status, json]).toEqual([
        413,
        { error: expect.stringContaining(`${MAX_VERDICT_BYTES / 1024} kB`), fault: 'bad_verdict' },
      ]);
    }
  });

  test('keeps nothing of a verdict whose connection drops, and takes it once when it is sent again', async () => {
    const critic = await sitDown((await newLink()).url);
    const logged = vi.spyOn(console, 'error');
    const { host, port, pathname } = new URL(`${critic.trial}verdict`);
    const bytes = verdictBytes(critic.brief);
    letViewingPass(critic.brief);
    const socket = connect(Number(port), '127.0.0.1').resume();
    // All of the JSON is there, and only the length shows that it was cut.
    socket.end(
      `POST ${pathname} HTTP/1.1\r\nHost: ${host}\r\nContent-Length: ${bytes.length + 1}\r\n\r\n${bytes}`,
    );
    await once(socket, 'close');
    expect((await ask(`${critic.trial}brief`)).json.verdict).toBe(null);
    const [first, second] = [await answerAt(critic), await answerAt(critic)];
    expect([first.status, second.json, logged.mock.calls]).toEqual([200, first.json, []]);
    logged.mockRestore();
  });

  test('carries on after the cache is emptied @long', async () => {
    const { trial } = await sitDown((await newLink()).url);
    rmSync(cachePath('media'), { recursive: true });
    expect((await ask(`${trial}strip.mp4`)).bytes.toString('latin1', 4, 8)).toBe('ftyp');
  });

  test('has an allowance of its own, which nothing else from its address can use up @long', async () => {
    const [busy, calm] = [await newLink(), await newLink()];
    const forged = `${shared}join/none/`;
    vi.setSystemTime(Date.now() + 60_000);
    for (const url of [busy.url, forged]) {
      for (let count = 0; count < REQUESTS_A_MINUTE; count++) expect((await ask(`${url}x`)).status).toBe(404);
      expect(await ask(url)).toMatchObject({ status: 429, headers: { 'retry-after': '60' } });
    }
    expect((await ask(calm.url)).status).toBe(200);
    vi.setSystemTime(Date.now() + 60_000);
    expect((await ask(busy.url)).status).toBe(200);
  });
});

test('fifty critics who send at once, each of them twice, lose nothing', async () => {
  const id = await newRound(50);
  const critics = await Promise.all(
    (await inviteAllByLink(lot, id)).map(({ path }) => sitDown(shared + path)),
  );
  const sent = critics.map(({ brief }, index) =>
    verdictBytes(brief, { name: `Critic ${index}`, gap: `Gap ${index}` }),
  );
  letViewingPass(critics[0].brief);
  const send = ({ trial }, index) => ask(`${trial}verdict`, { body: sent[index] });
  const replies = await Promise.all([...critics.map(send), ...critics.map(send)]);
  const kept = replies.map(({ json }) => readFileSync(join(lot.path, 'reviews', `${json.verdict}.json`)));
  expect(kept.map(String)).toEqual([...sent, ...sent].map(String));
  expect((await cancelRound(lot, id)).verdicts).toHaveLength(50);
  expect(outcome(await ask(`${critics[0].trial}brief`))).toEqual([410, 'round_over']);
});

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
    await studio.close();
    studio = next;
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

describe('a screen that is handed over', () => {
  const handOver = async (request) =>
    studio.origin + (await postTask(studio, 'handover', { back: '/here', ...request })).result;
  const answerOn = async (screen, name = 'Critic 1') => {
    const trial = `${screen}${(await ask(`${screen}desk`)).json.invitation}/trials/0/`;
    await ask(`${trial}strip.mp4`);
    await answerAt({ trial, brief: (await ask(`${trial}brief`)).json }, { name });
    return trial;
  };
  const earlyReturns = async (id) =>
    (await roundStatus(lot, id)).warnings.filter((each) => each.includes('was handed'));

  test('shuts the studio until its critics are done, and passes from one to the next', async () => {
    const id = await newRound(2);
    const screen = await handOver({ lot: lotKey(lot.path), round: id });
    for (const { method, path } of studioRequests())
      expect((await ask(studio.url + path, { method })).status, path).toBe(path === '' ? 302 : 423);
    await expect(studio.openFolder(lot.path)).rejects.toThrow('handed over');
    for (const path of ['leave/done', 'leave/close', 'next'])
      expect((await ask(screen + path, POST)).json).toHaveProperty('error');

    const first = await answerOn(screen);
    await ask(`${screen}next`, POST);
    expect([(await ask(`${first}brief`)).status, (await ask(studio.url)).status]).toEqual([403, 302]);
    await answerOn(screen, 'Critic 2');
    expect((await ask(`${screen}desk`)).json).toMatchObject({ is_done: true, waiting: [], can_close: true });
    expect(studio.origin + (await ask(`${screen}leave/done`, POST)).json.url).toBe(`${studio.url}#/here`);
    expect([(await ask(studio.url)).status, await earlyReturns(id)]).toEqual([200, []]);
  });

  test('cannot be left early unnoticed, even by quitting, and a later verdict does not hide it', async () => {
    const id = await newRound(1);
    const sitter = { lot: lotKey(lot.path), round: id, seat: 's1' };
    await ask(`${await handOver(sitter)}leave/early`, POST);
    expect([await earlyReturns(id), await inviteAllByLink(lot, id)]).toMatchObject([
      { length: 1 },
      { length: 1 },
    ]);
    vi.setSystemTime(Date.now() + 1000);
    await handOver(sitter);
    await studio.close();
    studio = await startStudio({ folder: dirname(lot.path) });
    vi.setSystemTime(Date.now() + 1000);
    const screen = await handOver(sitter);
    await answerOn(screen);
    expect(await earlyReturns(id)).toHaveLength(2);
    await ask(`${screen}leave/done`, POST);
    expect((await cancelRound(lot, id)).warnings).toContainEqual(expect.stringContaining('handed to seat 1'));
  });

  test("takes any invitation, uses up its link, and offers the roster's next", async () => {
    const id = await newRound(4);
    const [first, second] = await Promise.all(
      ['link', 'packet'].map((via, index) =>
        invite([{ round: id, seat: `s${index + 1}` }], { via, name: `Critic ${index + 1}` }),
      ),
    );
    const screen = await handOver({ invitation: first.id, others: [first.id, second.id] });
    const link = `${studio.origin}/join/${tokenOf(first)}/`;
    expect(outcome(await ask(`${inNewBrowser(link)}claim`, POST))).toEqual([403, 'link_used']);
    await answerOn(screen);
    expect((await ask(`${screen}desk`)).json.waiting).toEqual([{ invitation: second.id, name: 'Critic 2' }]);
    await ask(`${screen}next?invitation=${second.id}`, POST);
    expect((await ask(`${screen}${second.id}/sitting`)).json.name).toBe('Critic 2');
    await ask(`${screen}leave/early`, POST);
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
