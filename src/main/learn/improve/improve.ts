// Improvement candidates, as the front doors use them. docs/learning/improving.md has the rules.
import { realpath } from 'node:fs/promises';
import type { Improvement, Move } from '../../../common/formats/improvement.ts';
import type { ImprovementView, Survey } from '../../../common/learn/index.ts';
import { Refusal } from '../../../common/refusal.ts';
import { sum } from '../../../common/statistics.ts';
import { inNaturalOrder, listed } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { oneAtATime } from '../../system/index.ts';
import {
  canSaveIn,
  isDecided,
  proposal,
  readCandidates,
  type SavedCandidate,
  type SavedCandidates,
  saveRecord,
} from './candidates.ts';
import { countLots } from './cases.ts';
import type { Lesson } from './lessons.ts';
import { applyLesson } from './policies.ts';
import { replay } from './replay.ts';

interface MoveRequest extends Omit<Move, 'at'> {
  /** Or as much of its start as tells it from the others. */
  id: string;
}

/** Finds the candidates in a folder of lots and saves them, with one of them moved on if that is asked. */
export async function improve(path: string, move?: MoveRequest, work: Work = {}): Promise<Survey> {
  const folder = await realpath(path);
  const canSave = await canSaveIn(folder);
  if (move && !canSave) throw new Refusal(`${folder} is an archive or is read-only. Work on a copy of it.`);
  return oneAtATime(`improve ${folder}`, async () => {
    const saved = await readCandidates(folder, work);
    if (move) {
      const item = byId(saved.items, move.id, ({ record }) => record.candidate.id);
      const wasPromoted = item.record.candidate.status === 'promoted';
      item.record = await movedOn(saved, item, move);
      await saveRecord(folder, item.record);
      // The other candidates' diffs are of the policy as it was.
      if (move.to === 'promoted' && !wasPromoted) Object.assign(saved, await readCandidates(folder, {}));
    }
    if (canSave) for (const { record } of saved.items) await saveRecord(folder, record);
    return surveyOf(saved, canSave);
  });
}

/** The one whose id starts with what was typed. */
export function byId<T>(all: T[], typed: string, idOf: (each: T) => string): T {
  const [first, ...others] = all.filter((each) => idOf(each).startsWith(typed.trim().toLowerCase() || ' '));
  if (!first)
    throw new Refusal(`No candidate has the id "${typed}".`, {
      inTerminal: '"sweatbox improve" lists them.',
    });
  if (others.length > 0)
    throw new Refusal(`"${typed}" could be ${listed([first, ...others].map(idOf))}. Give more of it.`);
  return first;
}

function surveyOf({ ledgers, cases, items }: SavedCandidates, is_saved: boolean): Survey {
  const improvements = items.map(viewOf).sort(mostPressingFirst);
  return {
    candidates: improvements.map(({ candidate }) => candidate),
    improvements,
    lots: countLots(cases),
    entries: cases.length,
    copies: sum(ledgers.sound.map(({ entries }) => entries.length)) - cases.length,
    left_out: ledgers.left_out,
    is_saved,
    lot_keys: ledgers.lot_keys,
  };
}

function viewOf(item: SavedCandidate): ImprovementView {
  const { record, lesson, diff } = item;
  return {
    ...record,
    is_supported: Boolean(lesson),
    is_in_force: lesson ? !diff : null,
    next: movesOpenTo(item),
  };
}

function mostPressingFirst(a: ImprovementView, b: ImprovementView): number {
  return (
    Number(isDecided(a)) - Number(isDecided(b)) ||
    b.figures.lots - a.figures.lots ||
    b.candidate.baselineMetrics.recurrence - a.candidate.baselineMetrics.recurrence ||
    inNaturalOrder(a.candidate.id, b.candidate.id)
  );
}

/** A candidate's path, on which only a person moves it. */
function movesOpenTo({ record, lesson, diff }: SavedCandidate): Move['to'][] {
  const moves: Record<Improvement['candidate']['status'], Move['to'][]> = {
    proposed: ['evaluating', 'rejected'],
    evaluating: ['review-required', 'evaluating', 'rejected'],
    'review-required': ['promoted', 'evaluating', 'rejected'],
    promoted: diff ? ['evaluating'] : [],
    rejected: ['evaluating'],
  };
  return moves[record.candidate.status].filter((to) => lesson || to === 'rejected');
}

/** The record after the move. A promotion has changed the policy by then. */
async function movedOn(
  saved: SavedCandidates,
  item: SavedCandidate,
  { to, by, note }: MoveRequest,
): Promise<Improvement> {
  const { record, diff = '' } = item;
  const isAlreadyThere = record.candidate.status === to;
  if (isAlreadyThere && to !== 'evaluating') return record;
  if (!movesOpenTo(item).includes(to)) throw new Refusal(`${record.candidate.id} ${obstacle(item, to)}`);
  if (!by.trim()) throw new Refusal('Say who is moving the candidate on.');
  const move = {
    to,
    by: by.trim(),
    at: new Date().toISOString(),
    ...(note?.trim() && { note: note.trim() }),
  };
  const after = (grounds: Improvement): Improvement => ({
    ...grounds,
    candidate: { ...grounds.candidate, status: to },
    moves: [...grounds.moves, move],
  });
  if (to === 'rejected') return after(record);

  const lesson = item.lesson as Lesson;
  const now = replay(lesson, saved.cases);
  const isAsSeen = now.sha256 === record.replay?.sha256;
  if (to === 'evaluating') {
    const grounds = { ...proposal(lesson, diff, record), replay: now };
    return isAlreadyThere && isAsSeen ? grounds : after(grounds);
  }
  if (!isAsSeen)
    throw new Refusal(
      `The ledgers have changed what ${record.candidate.id} would do. Evaluate it again, and read the new replay.`,
    );
  if (to === 'promoted') await applyLesson(lesson, saved.folder, saved.ledgers.policyFolders);
  return after(record);
}

function obstacle({ record: { candidate }, lesson }: SavedCandidate, to: Move['to']): string {
  if (candidate.status === 'promoted') return "is promoted, and so is one of the folder's rules now.";
  if (!lesson) return 'is no longer borne out by two lots. Mend any ledger that was left out, or reject it.';
  const first =
    to === 'promoted' && candidate.status === 'evaluating' ? 'Submit it for review' : 'Evaluate it';
  return `is ${candidate.status}. ${first} first.`;
}
