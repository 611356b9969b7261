// All that a click, a key or a button can do to a take's points, and where each leaves the animator.

import type { FigurePoints, PointPosition } from '../../../common/formats/marks.ts';
import { type Point, plus } from '../../../common/geometry.ts';
import { clamp } from '../../../common/statistics.ts';
import { type Direction, neighbourKey } from '../../player/index.ts';
import type { PointsBoard } from './board.tsx';
import type { OpenPoints } from './usePointsFile.ts';

/** The point in hand. While it is asked for, a click anywhere places it. */
export interface Hand {
  point: string;
  isAsked: boolean;
}

interface Bench {
  open: OpenPoints;
  board: PointsBoard;
  /** The first frame of each hold that has a key. */
  keys: number[];
  hand: Hand | null;
  setHand: (hand: Hand | null) => void;
  /** The take's own frame under the playhead. */
  frame: () => number;
  seek: (frame: number) => void;
  /** Changes that follow one another with the same `gesture` are undone together. */
  change: (points: FigurePoints, gesture?: string) => void;
  undo: (() => void) | null;
}

export class PointEditor {
  readonly bench: Bench;

  constructor(bench: Bench) {
    this.bench = bench;
  }

  ask(point: string | undefined, frame?: number): void {
    this.bench.setHand(point === undefined ? null : { point, isAsked: true });
    this.bench.seek(frame ?? this.bench.frame());
  }

  /** Takes up a rig, and asks for its first point on the first key. */
  begin(points: FigurePoints): void {
    this.bench.change(points);
    this.ask(points.rig[0]?.name, this.bench.keys[0]);
  }

  /** Marks the point in hand, or hides it, and moves on. */
  place(at: PointPosition['at']): void {
    const { hand, board, frame, change } = this.bench;
    if (!hand) return;
    change(board.marked(frame(), [[hand.point, at && this.#inPicture(at)]]));
    if (hand.isAsked) this.#moveOn(hand.point);
    else this.bench.setHand(null);
  }

  /** Marks the point in hand where it is shown. */
  accept(): void {
    const shown = this.#shownPlace();
    if (shown) this.place(shown);
  }

  move(point: string, to: Point): void {
    const { board, frame, change, setHand, hand } = this.bench;
    change(board.marked(frame(), [[point, this.#inPicture(to)]]));
    if (!hand?.isAsked) setHand({ point, isAsked: false });
    else if (hand.point === point) this.#moveOn(point);
  }

  /** A point that is nowhere yet starts beside the one that it hangs from, or in the middle. */
  nudge(by: Point): void {
    const { hand, board, frame, change, open } = this.bench;
    if (!hand) return;
    const points = board.pointsOn(frame());
    const parent = points.find(({ name }) => name === hand.point)?.from;
    const from = this.#shownPlace() ?? points.find(({ name }) => name === parent)?.at;
    const to = this.#inPicture(plus(from ?? [open.width / 2, open.height / 2], by));
    change(board.marked(frame(), [[hand.point, to]]), `nudge ${frame()} ${hand.point}`);
  }

  unmark(): void {
    const { hand, board, frame, change } = this.bench;
    if (hand) change(board.marked(frame(), [[hand.point, undefined]]));
  }

  /** Marks every point of this frame where it is shown, and goes to the next frame that needs a look. */
  confirm(): void {
    const { board, frame, change, setHand, keys } = this.bench;
    const shown = board.pointsOn(frame()).filter(({ standing }) => standing !== 'unmarked');
    if (shown.length === 0) return;
    change(
      board.marked(
        frame(),
        shown.map(({ name, at }) => [name, at && this.#inPicture(at)]),
      ),
    );
    setHand(null);
    if (!(keys.includes(board.startOf(frame())) && this.nextKey())) this.stepDoubts(1);
  }

  /** Asks for the next point of the rig, round and round. */
  pickNext(): void {
    const names = this.bench.open.points.rig.map(({ name }) => name);
    this.ask(names[(names.indexOf(this.bench.hand?.point ?? '') + 1) % names.length]);
  }

  /** Goes to the next key that lacks a mark, if there is one. */
  nextKey(): boolean {
    const { board, keys, frame } = this.bench;
    const here = board.startOf(frame());
    const key = following(
      keys.filter((each) => each !== here && board.firstUnmarked(each)),
      here,
      1,
    );
    if (key !== undefined) this.ask(board.firstUnmarked(key), key);
    return key !== undefined;
  }

  stepDoubts(direction: Direction): void {
    const { board, frame } = this.bench;
    const here = board.startOf(frame());
    const next = following(
      [...board.doubts.keys()].filter((each) => each !== here),
      here,
      direction,
    );
    if (next !== undefined) this.ask(undefined, next);
  }

  /** On a key, every point is asked for in turn. Between keys, only those that are doubtful or nowhere. */
  #moveOn(placed: string): void {
    const { board, keys, frame } = this.bench;
    const isKey = keys.length === 0 || keys.includes(board.startOf(frame()));
    const points = board.pointsOn(frame());
    const later = points.slice(points.findIndex(({ name }) => name === placed) + 1);
    const next = later.find(({ name, standing }) =>
      isKey
        ? !board.hasOwnMark(frame(), name) || standing === 'doubtful'
        : standing === 'doubtful' || standing === 'unmarked',
    );
    if (next || !isKey || !this.nextKey()) this.ask(next?.name);
  }

  #shownPlace(): Point | null {
    const { hand, board, frame } = this.bench;
    return board.pointsOn(frame()).find(({ name }) => name === hand?.point)?.at ?? null;
  }

  #inPicture([x, y]: Point): Point {
    const { width, height } = this.bench.open;
    return [Math.round(clamp(x, 0, width) * 10) / 10, Math.round(clamp(y, 0, height) * 10) / 10];
  }
}

function following(frames: number[], here: number, direction: Direction): number | undefined {
  return neighbourKey(frames, here, direction) ?? frames.at(direction === 1 ? 0 : -1);
}
