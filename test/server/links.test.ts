import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { lotKey } from '../../src/main/catalog/lot-view.ts';
import { cancelRound } from '../../src/main/review/close.ts';
import { roundStatus } from '../../src/main/rounds/status.ts';
import {
  invitationsTo,
  inviteAllByLink,
  inviteToFreeSeat,
  reissue,
  revoke,
  revokeIn,
} from '../../src/main/seats/invitations.ts';
import { tokenOf } from '../../src/main/seats/tokens.ts';
import { MAX_VERDICT_BYTES } from '../../src/main/seats/verdicts.ts';
import { REQUESTS_A_MINUTE } from '../../src/main/server/sharing.ts';
import { cachePath } from '../../src/main/system/places.ts';
import { ask, inNewBrowser, sitDown } from '../support/critics.ts';
import { letViewingPass } from '../support/lots.ts';
import { getJson, postTask } from '../support/studio.ts';
import { verdictBytes } from '../support/verdicts.ts';
import {
  answerAt,
  lot,
  newLink,
  newRound,
  outcome,
  POST,
  round,
  shared,
  shareStudio,
  studio,
} from './shared-studio.ts';

shareStudio();

const stateOf = async ({ id }) =>
  (await getJson(studio, `lots/${lotKey(lot.path)}/rounds/${round}/invitations`)).find(
    (each) => each.id === id,
  ).state;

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

  test('holds a name for the first critic to give it, until their link is revoked', async () => {
    const links = [await newLink(), await newLink()];
    const critics = await Promise.all(links.map(({ url }) => sitDown(url)));
    const give = async (index, body) => outcome(await ask(`${critics[index].base}name`, { body }));
    const replies = await Promise.all([give(0, 'Sam'), give(1, ' sam')]);
    expect(replies.toSorted()).toEqual([
      [200, undefined],
      [409, 'name_taken'],
    ]);
    const [first, second] = replies[0][0] === 200 ? [0, 1] : [1, 0];
    expect(outcome(await answerAt(critics[second], { name: 'SAM' }))).toEqual([409, 'name_taken']);
    await expect(newLink({ name: 'Sam' })).rejects.toThrow('fuller name');
    expect(await give(first, 'sam')).toEqual([200, undefined]);
    await revoke(links[first].id);
    expect(await give(second, 'Sam')).toEqual([200, undefined]);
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
