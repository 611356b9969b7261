// Applies one person's change, from `base` to `mine`, to what is stored now, which another tab may have changed.
// Applying a change twice is the same as applying it once, so a save whose answer was lost can be sent again.
import type { HeldDrawing } from './drawings.ts';
import type { FigurePoints } from './formats/marks.ts';
import type { Note } from './formats/note.ts';

export type NoteContent = Pick<Note, 'text' | 'sketch'>;

/** Where both changed one line of the words, both versions are kept. */
export function mergeNote(base: NoteContent, mine: NoteContent, stored: NoteContent): NoteContent {
  const linesOf = ({ text }: NoteContent): string[] => (text === '' ? [] : text.split('\n'));
  return {
    text: mergeList(linesOf(base), linesOf(mine), linesOf(stored)).join('\n'),
    sketch: mergeList(base.sketch, mine.sketch, stored.sketch),
  };
}

/** Where both placed one point on one frame, mine stands. The result may mark a point that the other removed. */
export function mergePoints(base: FigurePoints, mine: FigurePoints, stored: FigurePoints): FigurePoints {
  return {
    rig: mergeList(base.rig, mine.rig, stored.rig, ({ name }) => name),
    marks: mergeList(base.marks, mine.marks, stored.marks, ({ frame, point }) => `${frame} ${point}`),
  };
}

/** Null stands for the take's own holds. */
export function mergeHolds(
  base: HeldDrawing[] | null,
  mine: HeldDrawing[] | null,
  stored: HeldDrawing[] | null,
): HeldDrawing[] | null {
  const merged = (mine ?? base ?? stored ?? []).map((drawing, index) => {
    const holdIn = (all: HeldDrawing[] | null): number => all?.[index]?.hold ?? drawing.length;
    return { ...drawing, hold: holdIn(holdIn(mine) === holdIn(base) ? stored : mine) };
  });
  return merged.some(({ hold, length }) => hold !== length) ? merged : null;
}

/** What is stored, less what I removed, and with what I added in place of anything that has its key. */
export function mergeList<Item>(
  base: Item[],
  mine: Item[],
  stored: Item[],
  keyOf: (item: Item) => string = identityOf,
): Item[] {
  const [before, after, now] = [identitiesOf(base), identitiesOf(mine), identitiesOf(stored)];
  if (now === before || now === after) return mine;
  const removed = new Set(without(base, mine).map(identityOf));
  const added = without(mine, base);
  const replaced = new Set(added.map(keyOf));
  return [...stored.filter((item) => !removed.has(identityOf(item)) && !replaced.has(keyOf(item))), ...added];
}

export function isSamePoints(a: FigurePoints, b: FigurePoints): boolean {
  return (
    identitiesOf(a.rig) === identitiesOf(b.rig) &&
    a.marks.length === b.marks.length &&
    without(a.marks, b.marks).length === 0
  );
}

function without<Item>(items: Item[], others: Item[]): Item[] {
  const unwanted = new Set(others.map(identityOf));
  return items.filter((item) => !unwanted.has(identityOf(item)));
}

function identitiesOf(items: unknown[]): string {
  return items.map(identityOf).join();
}

/** The same whatever the order of the item's fields. */
function identityOf(item: unknown): string {
  return JSON.stringify(item, item instanceof Object ? Object.keys(item).sort() : null);
}
