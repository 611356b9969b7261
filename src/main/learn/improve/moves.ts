// A candidate's path, on which only a person moves it.
import type { Improvement, Move } from '../../../common/formats/improvement.ts';
import { Refusal } from '../../../common/refusal.ts';
import { type Docket, type Item, proposal } from './docket.ts';
import type { Lesson } from './lessons.ts';
import { applyLesson } from './policies.ts';
import { replay } from './replay.ts';

export interface MoveRequest extends Omit<Move, 'at'> {
  /** Or as much of its start as tells it from the others. */
  id: string;
}

export function movesOpenTo({ record, lesson, diff }: Item): Move['to'][] {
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
export async function moved(docket: Docket, item: Item, { to, by, note }: MoveRequest): Promise<Improvement> {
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
  const now = replay(lesson, docket.cases);
  const isAsSeen = now.sha256 === record.replay?.sha256;
  if (to === 'evaluating') {
    const grounds = { ...proposal(lesson, diff, record), replay: now };
    return isAlreadyThere && isAsSeen ? grounds : after(grounds);
  }
  if (!isAsSeen)
    throw new Refusal(
      `The ledgers have changed what ${record.candidate.id} would do. Evaluate it again, and read the new replay.`,
    );
  if (to === 'promoted') await applyLesson(lesson, docket.folder, docket.ledgers.shelves);
  return after(record);
}

function obstacle({ record: { candidate }, lesson }: Item, to: Move['to']): string {
  if (candidate.status === 'promoted')
    return 'is promoted. To undo that, take its lines out of sweatbox.json.';
  if (!lesson) return 'is no longer borne out by two lots. Mend any ledger that was left out, or reject it.';
  const first =
    to === 'promoted' && candidate.status === 'evaluating' ? 'Submit it for review' : 'Evaluate it';
  return `is ${candidate.status}. ${first} first.`;
}
