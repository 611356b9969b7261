// Gathers a lot's one list of notes. Critics' words are read from their verdicts, which stay as they were sent.

import type { NoteBody, NotedTake, NoteView } from '../../common/notes.ts';
import { stateAfter } from '../../common/notes.ts';
import { isPlaced, type MarkView, withSideKey } from '../../common/review/index.ts';
import { noteIds, readNote, readReply, replyIds } from '../lots/index.ts';
import { marksInLot } from '../marks/index.ts';
import { criticsRemarks, type Remark, readTicks } from '../results/index.ts';
import type { Inspection } from './inspection.ts';

/** The notes on `takes`, oldest first. */
export async function viewNotes(inspection: Inspection, takes: NotedTake[]): Promise<NoteView[]> {
  const { lot } = inspection;
  const own = await inspection.each(noteIds(lot), (id) => readNote(lot, id));
  const gaps = ((await inspection.attempt(criticsRemarks(lot))) ?? []).filter(({ kind }) => kind === 'gap');
  const marks = (await inspection.attempt(marksInLot(lot))) ?? [];
  const replies = await inspection.each(replyIds(lot), (id) => readReply(lot, id));
  replies.sort((a, b) => a.number - b.number || a.sent_at.localeCompare(b.sent_at));
  const threads = Map.groupBy(replies, ({ note }) => note);
  const ticked = await tickedGaps(inspection, gaps, takes);
  const firstNumbers = new Map(takes.map(({ name, stored }) => [name, stored?.first_number]));
  return [...own, ...gaps.map(gapAsNote), ...marks.flatMap(markAsNote)]
    .filter(({ take }) => firstNumbers.has(take))
    .sort((a, b) => a.changed_at.localeCompare(b.changed_at))
    .map((body) => {
      const thread = (threads.get(body.id) ?? []).map(({ note: _, number: __, ...answer }) => answer);
      return {
        ...body,
        first_number: firstNumbers.get(body.take) ?? 0,
        state: stateAfter(thread) ?? (ticked.has(body.id) ? 'done' : 'open'),
        replies: thread,
      };
    });
}

/** Until 0.3.0, a gap was closed by a tick on a later take's checklist. */
async function tickedGaps(inspection: Inspection, gaps: Remark[], takes: NotedTake[]): Promise<Set<string>> {
  const names = gaps.length > 0 ? takes.map(({ name }) => name) : [];
  const ticked = await inspection.each(names, async (name) => {
    const ticks = await readTicks(inspection.lot, name);
    return gaps.filter(({ id, take }) => ticks.has(id) && names.indexOf(take) < names.indexOf(name));
  });
  return new Set(ticked.flat().map(({ note }) => note));
}

function gapAsNote({ note, take, text, repair, shown_as, critics, round, said_at }: Remark): NoteBody {
  return {
    id: note,
    kind: 'gap',
    take,
    frame: null,
    last_frame: null,
    text: withSideKey(text, shown_as),
    repair: repair && withSideKey(repair, shown_as),
    sketch: [],
    author: [...new Set(critics)].join(', '),
    round,
    changed_at: said_at,
  };
}

/** A mark on the footage asks nothing of a take. */
function markAsNote(mark: MarkView): NoteBody[] {
  if (!isPlaced(mark) || mark.place.take === null) return [];
  const { id, round, verdict, critic, note, summary, place, sent_at } = mark;
  return [
    {
      id,
      kind: 'mark',
      take: mark.place.take,
      frame: place.frame,
      last_frame: place.spans[0]?.last ?? place.frame,
      text: note,
      repair: null,
      sketch: place.sketch ?? [],
      at: place.at,
      to: place.to,
      summary,
      spans: place.spans,
      author: critic.kind === 'model' ? `${critic.name} (a model)` : critic.name,
      round,
      verdict,
      changed_at: sent_at,
    },
  ];
}
