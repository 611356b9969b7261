// Which takes go on a reel.
import type { LotView } from '../../../common/lot.ts';
import { isSameFolderName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { takesUnderReview } from '../../../common/review/rounds.ts';
import { listed } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { findLots } from '../../catalog/find-lots.ts';
import { viewLot } from '../../catalog/lot-view.ts';
import { Reading } from '../../catalog/reading.ts';
import { type Lot, lotAt } from '../../lots/lot.ts';

const UNDER_REVIEW = 'critics are judging its newest blind';

export interface ReelChoice extends Pick<Lot, 'within'> {
  /** Takes by name, in place of each lot's selected one. */
  takes?: string[];
  /** A lot with no selected take gives its newest, as it does when it is exported alone. */
  newest?: boolean;
}

export interface Chosen {
  lot: Lot;
  take: string;
  isSelected: boolean;
}

export interface Choices {
  chosen: Chosen[];
  /** The paths of the lots that gave no take. */
  leftOut: string[];
  warnings: string[];
}

export async function chooseTakes(path: string, choice: ReelChoice, work: Work): Promise<Choices> {
  const only = await lotAt(path);
  const paths = only ? [only.path] : await findLots(path);
  const choices: Choices = { chosen: [], leftOut: [], warnings: [] };
  for (const [done, each] of paths.entries()) {
    work.signal?.throwIfAborted();
    work.report?.({ label: 'Reading the lots', done, total: paths.length });
    const reading = await Reading.start(each, { within: choice.within });
    const view = await viewLot(reading);
    const { takes, remark } = chooseIn(view, { ...choice, newest: choice.newest || only !== null });
    for (const take of takes)
      choices.chosen.push({ lot: reading.lot, take, isSelected: take === view.current });
    if (takes.length === 0) choices.leftOut.push(reading.lot.path);
    if (remark) choices.warnings.push(`"${view.title}" ${remark}.`);
    choices.warnings.push(...view.problems.map((problem) => `"${view.title}": ${problem}`));
  }
  refuseLacking(path, choice, choices);
  return choices;
}

function chooseIn(
  view: LotView,
  { takes: wanted, newest }: ReelChoice,
): { takes: string[]; remark?: string } {
  const names = view.takes.map(({ name }) => name);
  const last = names.at(-1);
  if (last === undefined) return { takes: [], remark: 'has no take, and is left out' };
  if (wanted) {
    const takes = wanted.flatMap((take) => names.filter((name) => isSameFolderName(name, take)));
    return takes.length > 0 ? { takes } : { takes, remark: 'has no take of that name, and is left out' };
  }
  if (view.current !== null) return { takes: [view.current] };
  if (newest && takesUnderReview(view.rounds).has(last))
    return { takes: [], remark: `has no selected take, and is left out while ${UNDER_REVIEW}` };
  return newest
    ? { takes: [last], remark: `has no selected take, so its newest, "${last}", stands in` }
    : { takes: [], remark: 'has no selected take, and is left out' };
}

function refuseLacking(
  path: string,
  { takes = [], newest }: ReelChoice,
  { chosen, leftOut, warnings }: Choices,
): void {
  const unknown = takes.filter((name) => !chosen.some(({ take }) => isSameFolderName(name, take)));
  if (unknown.length > 0) {
    throw new Refusal(
      `${path} has no take named ${listed(unknown.map((name) => `"${name}"`))}. Check the name.`,
    );
  }
  if (chosen.length > 0) return;
  if (warnings.some((warning) => warning.includes(UNDER_REVIEW)))
    throw new Refusal(
      `${path} has no selected take, and ${UNDER_REVIEW}. Close the round, or name the takes.`,
    );
  throw new Refusal(
    newest || leftOut.length === 0
      ? `${path} holds no lot with a take. Add one first.`
      : `${path} has no selected take: no round has accepted one. Let the newest stand in, or name the takes.`,
  );
}
