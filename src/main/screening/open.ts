// Opening a round for each shot. The record is saved after each, so opening again carries on.
import { isDeepStrictEqual } from 'node:util';
import type { ScreenedShot, ScreeningTerms } from '../../common/formats/screening.ts';
import { Refusal } from '../../common/refusal.ts';
import { criticsOf, KINDS, shotLabel } from '../../common/review/index.ts';
import { counted } from '../../common/words.ts';
import type { Work } from '../../common/work.ts';
import { openRound, prepareRound } from '../review/index.ts';
import { sha256 } from '../system/index.ts';
import { attemptEach, requireAll } from './attempts.ts';
import { withdraw } from './end.ts';
import {
  changing,
  lotOf,
  readScreening,
  type Screening,
  type ScreeningAddress,
  saveScreening,
} from './record.ts';
import { checkRoster, type Roster, settleRoster } from './roster.ts';
import { requireOpened, reserveSeats } from './seating.ts';

/** When an opening is carried on, whatever is left out stays as it was. */
export interface Opening extends Partial<Omit<ScreeningTerms, 'people'>> {
  roster?: Roster;
}

/** Links work as soon as every round is open, since a strip that is asked for early is built then. */
export async function openScreening(
  address: ScreeningAddress,
  request: Opening,
  work: Work = {},
): Promise<Screening> {
  const screening = await openRounds(address, request, work);
  const prepare = async (shot: Required<ScreenedShot>, inner: Work): Promise<void> =>
    prepareRound(await lotOf(address, shot), shot.round, inner);
  const prepared = await attemptEach(requireOpened(screening).shots, 'Preparing the pictures', prepare, work);
  const problems = prepared.flatMap(({ item, problem }) => (problem ? `${shotLabel(item)}: ${problem}` : []));
  if (problems.length === 0) return screening;
  const advice =
    'The screening is open. Mend that and open it again, or cancel those rounds from their lots so that critics skip them.';
  throw new Refusal([...problems, advice].join('\n'));
}

function openRounds(address: ScreeningAddress, request: Opening, work: Work): Promise<Screening> {
  return changing(address, async () => {
    const screening = await fixTerms(await readScreening(address), request);
    const { shots, terms, opened_at } = screening.record as Required<Screening['record']>;
    const catches = drawCatchTrials(shots, terms.catch_trials, opened_at);
    const open = async (shot: ScreenedShot, inner: Work): Promise<void> => {
      const { kind, questions, people } = terms;
      const { after, before } = shot;
      const asked = {
        kind,
        questions,
        after,
        critics: criticsOf(shot, people).length,
        isPreparedLater: true,
      };
      const pair = KINDS[kind].companions.includes('before') && {
        before,
        catchTrials: catches.includes(shot),
      };
      const round = await openRound(await lotOf(address, shot), { ...asked, ...pair }, inner);
      // Asking for a round that is open returns it, and its seats may be someone else's.
      if (round.opened_at < opened_at) {
        throw new Refusal(
          `${shotLabel(shot)} is in round ${round.round} already. Close or cancel that first.`,
        );
      }
      await reserveSeats(round.round, criticsOf(shot, people));
      shot.round = round.round;
      await saveScreening(screening);
    };
    const waiting = shots.filter(({ round }) => round === undefined);
    requireAll(
      await attemptEach(waiting, 'Opening the rounds', open, work),
      'Mend or remove those shots, or change what is asked, then open the screening again.',
    );
    return screening;
  });
}

async function fixTerms(screening: Screening, request: Opening): Promise<Screening> {
  const { record, name } = screening;
  const terms = termsFor(screening, request);
  if (record.opened_at && isDeepStrictEqual(terms, record.terms)) return screening;
  if (record.shots.every(({ round }) => round)) {
    throw new Refusal(
      `"${name}" was opened with another roster or other questions. Cancel it to start again.`,
    );
  }
  const fixed = await withdraw(screening);
  Object.assign(fixed.record, { terms, opened_at: new Date().toISOString() });
  await saveScreening(fixed);
  return fixed;
}

function termsFor({ record: { shots, terms, opened_at } }: Screening, request: Opening): ScreeningTerms {
  const last = opened_at ? terms : undefined;
  const {
    kind = last?.kind ?? 'ab',
    questions = last?.questions ?? [],
    catch_trials = last?.catch_trials ?? 0,
  } = request;
  const { roster } = request;
  const people =
    last && !roster ? last.people : settleRoster(checkRoster(roster?.text, shots), roster?.authors);
  const unseen = shots.find((shot) => criticsOf(shot, people).length === 0);
  if (unseen)
    throw new Refusal(
      `Nobody on the roster can judge ${shotLabel(unseen)}. Add someone who did not make it.`,
    );
  const pairs = KINDS[kind].companions.includes('before') ? shots.filter(({ before }) => before).length : 0;
  if (catch_trials > pairs) {
    throw new Refusal(
      `A catch trial needs a shot that is compared with an old take, and the screening has ${counted(pairs, 'such shot')}. Ask for fewer.`,
    );
  }
  return { people, kind, questions, catch_trials };
}

/** The same at every try. Different authors' shots go first, so that with two everybody meets one. */
function drawCatchTrials(shots: ScreenedShot[], count: number, seed: string): ScreenedShot[] {
  const ticket = ({ lot }: ScreenedShot): string => sha256(seed + lot);
  const drawn = shots.filter(({ before }) => before).sort((a, b) => ticket(a).localeCompare(ticket(b)));
  const firsts = [...Map.groupBy(drawn, ({ author }) => author).values()].flatMap((own) => own.slice(0, 1));
  return [...new Set([...firsts, ...drawn])].slice(0, count);
}
