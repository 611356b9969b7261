// M9: the longest gap between a foot landing in the footage and in the take.

import type { Bar, Layer } from '../../../common/formats/measurements.ts';
import { type Point, scaled } from '../../../common/geometry.ts';
import { clamp, highest, lowest, mean, median } from '../../../common/statistics.ts';
import { counted } from '../../../common/words.ts';
import {
  boundsOf,
  type LowPoints,
  lagFinder,
  lowPointsOf,
  PAUSE,
  type Plant,
  plantsOf,
  profileOfLines,
  profileOfMask,
  usualHold,
} from '../../vision/index.ts';
import { type Finding, judged, meets, notRun } from '../finding.ts';
import {
  account,
  type MaskComparison,
  maskedInstants,
  nothingToCompare,
  plotted,
  sampler,
  shown,
} from '../mask-comparison.ts';
import type { Specimen } from '../specimen.ts';

/** A plant of the take answers one of the footage within these seconds of where the move puts it, and these heights of the subject. */
const SEARCH = 0.5;
const SAME_FOOT = 0.2;
/** A plant cannot be told in the first or last of these seconds. */
const UNSEEN = 0.2;
/** Legs are counted for this many frames on either side of a landing. */
const ABOUT = 2;
/** In frames: how far a landing can be out in masks that were followed from a click. */
const FOLLOWED_SLACK = 1;

const POSED =
  'The take holds its drawings too long to tell on which frame a foot lands. Add its in-betweens.';
const UNPAIRED =
  "The take does not follow the footage closely enough to tell which of its steps answers which of the footage's.";

interface Contact {
  filmed: Plant;
  drawn: Plant | undefined;
  /** In frames, and negative if early. For a plant that the take lacks, the least that it could be. */
  lateBy: number;
  /** The take lacks the plant, but the whole move is as far out as `lateBy` says. */
  isAdrift?: boolean;
}

export function footContacts(specimen: Specimen<'masks' | 'scene'>, bar: Bar): Finding {
  const lack = nothingToCompare(specimen);
  if (lack) return lack;
  const { masks, take } = specimen;
  const bounds = maskedInstants(specimen).map(({ silhouette }) => boundsOf(silhouette));
  const height = median(bounds.map(({ top, bottom }) => bottom - top + 1));
  const samplesOn = sampler(specimen);
  const filmed = masks.instants.map(({ silhouette }) =>
    lowPointsOf(profileOfMask(silhouette, masks.width), height),
  );
  const drawn = masks.instants.map(({ frame }) =>
    lowPointsOf(profileOfLines(samplesOn(frame), masks.width), height),
  );
  const clear = plantsOf(filmed, take.fps).filter(({ isClear }) => isClear);
  if (clear.length === 0)
    return notRun('No foot is seen to come down and rest in the footage, so there is no contact to time.');
  // Where every drawing is a pause, a foot in the air rests as well as one on the ground.
  const isPosed = usualHold(drawn) > Math.ceil(PAUSE * take.fps);
  const plants = isPosed ? [] : plantsOf(drawn, take.fps);
  const lagAt = lagFinder(filmed, drawn, take.fps);
  const all = clear
    .flatMap((plant) => {
      // A take in which nothing lands has no step to be mistaken for another.
      const lag = lagAt(plant.time) ?? (plants.length === 0 ? 0 : null);
      if (lag === null) return [];
      const contact = answer(plant, plants, lag, specimen);
      const isOdd = !meets(Math.abs(contact.lateBy), bar) && !meets(Math.abs(contact.lateBy - lag), bar);
      // Legs that have run together seem to land with whichever is first or last.
      const isMerged = contact.drawn && feetAbout(drawn, contact.drawn) < feetAbout(filmed, plant);
      return isOdd && isMerged ? { ...contact, drawn: undefined } : contact;
    })
    .filter(({ isAdrift }) => isAdrift || !isPosed);
  const due = all.filter((contact) => contact.drawn || Math.abs(contact.lateBy) > (bar.max ?? 0));
  // Where other feet are seen to land, one that is not may only be behind another leg.
  const unseen = due.filter(({ drawn, isAdrift }) => !drawn && !isAdrift && plants.length > 0);
  const told = due.filter((contact) => !unseen.includes(contact));
  const worst = highest(told, ({ lateBy }) => Math.abs(lateBy));
  const frameOf = ({ time }: Plant, later: number = 0): number =>
    masks.instants[clamp(Math.ceil(time) + later, 0, masks.instants.length - 1)]?.frame ?? 0;
  const number = (plant: Plant, later?: number): number => take.firstNumber + frameOf(plant, later);
  const isWhole = all.length === clear.length && unseen.length === 0;
  if (!worst || (!isWhole && meets(Math.abs(worst.lateBy), bar))) {
    if (isPosed) return notRun(POSED);
    if (!unseen[0]) return notRun(UNPAIRED);
    return notRun(
      `A foot lands on frame ${number(unseen[0].filmed)} in the footage, and none is seen to in the take. ` +
        'It may be behind another leg, or slide, or not come down. Check it by eye.',
    );
  }

  const gap = Math.abs(worst.lateBy);
  if (masks.isFollowed && !meets(gap, bar) && meets(gap - FOLLOWED_SLACK, bar))
    return notRun(
      `A foot lands on frame ${number(worst.filmed)} in the footage, but ${describe(worst)}. ` +
        'An outline that was followed from a click can be a frame out, so check it by eye.',
    );

  const frame = frameOf(worst.filmed);
  const verdict = judged(gap, bar);
  const mark = (label: string, tone: Layer['tone'], { foot }: Plant): Layer => ({
    label,
    tone,
    shape: 'dots',
    frame,
    strokes: shown([[scaled(foot.onScreen, height)]], take.scale),
  });
  const gaps = told.map((contact): Point => [frameOf(contact.filmed), Math.abs(contact.lateBy)]);
  const closeness = verdict.value === 0 ? 'with' : `within ${counted(verdict.value, 'frame')} of`;
  return {
    ...verdict,
    summary:
      verdict.status === 'pass'
        ? `The take's feet land ${closeness} the footage's, on ${counted(told.length, 'contact')}.`
        : `A foot lands on frame ${number(worst.filmed)} in the footage, but ${describe(worst)}.`,
    worst_frame: frame,
    ...account(specimen, {
      contacts: told.map((contact) => ({
        frame: frameOf(contact.filmed),
        late_by: contact.drawn || contact.isAdrift ? contact.lateBy : null,
      })),
    }),
    plot: { label: 'Gap at each contact, frames', bar, points: plotted(gaps, Math.max) },
    overlay: [
      mark(`Lands in the footage on frame ${number(worst.filmed)}`, 'source', worst.filmed),
      ...(worst.drawn
        ? [mark(`Lands in the take on frame ${number(worst.filmed, worst.lateBy)}`, 'take', worst.drawn)]
        : []),
    ],
  };
}

/** How many feet can be told apart on the frames round a landing. */
function feetAbout(stances: (LowPoints | null)[], { time }: Plant): number {
  const frame = Math.round(time);
  return mean(
    stances.slice(Math.max(0, frame - ABOUT), frame + ABOUT + 1).map((low) => low?.feet.length ?? 0),
  );
}

function answer(filmed: Plant, plants: Plant[], lag: number, { masks, take }: MaskComparison): Contact {
  const reach = SEARCH * take.fps;
  const gap = ({ time }: Plant): number => Math.abs(time - filmed.time - lag);
  const candidates = plants.filter(
    (plant) => gap(plant) <= reach && Math.abs(plant.foot.onBody[0] - filmed.foot.onBody[0]) <= SAME_FOOT,
  );
  const drawn = lowest(candidates, (plant) => gap(plant));
  const lateBy = drawn
    ? Math.sign(drawn.time - filmed.time) * Math.round(Math.abs(drawn.time - filmed.time))
    : 0;
  // Far out of step, the whole move is surer than one landing that disagrees with it.
  if (Math.abs(lag) > reach / 2 && (!drawn || gap(drawn) > reach / 2))
    return { filmed, drawn: undefined, lateBy: lag, isAdrift: true };
  if (drawn) return { filmed, drawn, lateBy: lateBy || 0 };
  const toEnd = Math.min(filmed.time, masks.instants.length - filmed.time) - UNSEEN * take.fps;
  return { filmed, drawn, lateBy: Math.max(0, Math.round(Math.min(reach - Math.abs(lag), toEnd))) };
}

function describe({ drawn, lateBy, isAdrift }: Contact): string {
  const frames = counted(Math.abs(lateBy), 'frame');
  const way = lateBy < 0 ? 'earlier' : 'later';
  if (isAdrift) return `that part of the move comes about ${frames} ${way} in the take`;
  return drawn ? `${frames} ${way} in the take` : `in the take it does not within ${frames} of that`;
}
