import { describe, expect, test, vi } from 'vitest';
import { lotKey } from '../../src/main/catalog/lot-view.ts';
import { cancelRound } from '../../src/main/review/close.ts';
import { roundStatus } from '../../src/main/rounds/status.ts';
import { invite, inviteAllByLink, inviteByLink } from '../../src/main/seats/invitations.ts';
import { tokenOf } from '../../src/main/seats/tokens.ts';
import { ask, inNewBrowser, sitDown } from '../support/critics.ts';
import { postTask } from '../support/studio.ts';
import {
  answerAt,
  lot,
  newRound,
  outcome,
  POST,
  replaceStudio,
  shareStudio,
  studio,
  studioRequests,
} from './shared-studio.ts';

shareStudio();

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
    await replaceStudio();
    vi.setSystemTime(Date.now() + 1000);
    const screen = await handOver(sitter);
    await answerOn(screen);
    expect(await earlyReturns(id)).toHaveLength(2);
    await ask(`${screen}leave/done`, POST);
    const { warnings, verdicts } = await cancelRound(lot, id);
    expect(warnings).toContainEqual(expect.stringContaining('handed to seat 1'));
    expect(verdicts).toMatchObject([
      {
        receipt: { independent: false },
        caution: expect.stringContaining('after the studio had been shown'),
      },
    ]);
  });

  test('lets a critic correct during their turn, and by no way once the studio has been shown', async () => {
    const id = await newRound(3);
    const sitter = { lot: lotKey(lot.path), round: id, seat: 's1' };
    const screen = await handOver(sitter);
    const trial = await answerOn(screen);
    const reverse = async (at) => {
      const { json: brief } = await ask(`${at}brief`);
      const reply = await answerAt({ trial: at, brief }, { prefers: 'before', corrects: brief.verdict });
      return [brief.is_final, ...outcome(reply)];
    };
    expect(await reverse(trial)).toEqual([false, 200, undefined]);
    await ask(`${screen}leave/done`, POST);

    expect((await postTask(studio, 'handover', { back: '/', ...sitter })).error).toContain('nothing left');
    const link = await inviteByLink(lot, id, { seat: 's1' });
    expect((await postTask(studio, 'handover', { back: '/', invitation: link.id })).error).toContain(
      'nothing left',
    );
    const own = studio.origin + (await roundStatus(lot, id)).seats[0].link;
    for (const at of [own, (await sitDown(`${studio.origin}/${link.path}`)).trial])
      expect(await reverse(at)).toEqual([true, 409, 'already_answered']);
    expect((await cancelRound(lot, id)).verdicts.map(({ receipt }) => receipt.independent)).toEqual([
      true,
      true,
    ]);
  });

  test("cannot change what an invitation's holder answered before it was handed over", async () => {
    const places = [await newRound(5), await newRound(6)].map((round) => ({ round, seat: 's1' }));
    const invitation = await invite(places, { via: 'link' });
    const phone = await sitDown(`${studio.origin}/join/${tokenOf(invitation)}/`);
    const { verdict } = (await answerAt(phone)).json;
    const screen = await handOver({ invitation: invitation.id });
    const onScreen = { ...phone, trial: `${screen}${invitation.id}/trials/0/` };
    expect(outcome(await answerAt(onScreen, { corrects: verdict }))).toEqual([409, 'already_answered']);
    expect(outcome(await answerAt(phone, { corrects: verdict }))).toEqual([403, 'link_used']);
    await ask(`${screen}leave/early`, POST);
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
