// M9: the longest gap between a foot landing in the footage and in the take.

import type { Bar, Layer } from '../../../common/formats/measurements.ts';
import { type Point, scaled } from '../../../common/geometry.ts';
import { highest, lowest, median } from '../../../common/statistics.ts';
import { counted } from '../../../common/words.ts';
import { type Finding, judged, notRun } from '../finding.ts';
import {
  account,
  type Compared,
  maskedInstants,
  nothingToCompare,
  plotted,
  sampler,
  shown,
} from '../masks/comparison.ts';
import { profileOfLines, profileOfMask, stanceOf } from '../masks/feet.ts';
import { type Plant, plantsOf } from '../masks/plants.ts';
import { boundsOf } from '../masks/silhouette.ts';
import type { Specimen } from '../specimen.ts';

/** A plant of the take answers one of the footage within these seconds, and these heights of the subject. */
const SEARCH = 0.5;
const SAME_FOOT = 0.2;
/** A plant cannot be told in the first or last of these seconds. */
const UNSEEN = 0.2;

interface Contact {
  filmed: Plant;
  drawn: Plant | undefined;
  /** In frames, and negative if early. For a plant that the take lacks, the least that it could be. */
  lateBy: number;
}

export default function contacts(specimen: Specimen<'masks' | 'scene'>, bar: Bar): Finding {
  const lack = nothingToCompare(specimen);
  if (lack) return lack;
  const { masks, take } = specimen;
  const bounds = maskedInstants(specimen).map(({ silhouette }) => boundsOf(silhouette));
  const height = median(bounds.map(({ top, bottom }) => bottom - top + 1));
  const samplesOn = sampler(specimen);
  const [filmed = [], drawn = []] = [
    masks.instants.map(({ silhouette }) => stanceOf(profileOfMask(silhouette, masks.width), height)),
    masks.instants.map(({ frame }) => stanceOf(profileOfLines(samplesOn(frame), masks.width), height)),
  ].map((stances) => plantsOf(stances, take.fps));
  const all = filmed.filter(({ isClear }) => isClear).map((plant) => answer(plant, drawn, specimen));
  const told = all.filter((contact) => contact.drawn || contact.lateBy > (bar.max ?? 0));
  const worst = highest(told, ({ lateBy }) => Math.abs(lateBy));
  if (!worst)
    return notRun('No foot is seen to come down and rest in the footage, so there is no contact to time.');

  const frameOf = ({ time }: Plant): number => masks.instants[Math.ceil(time)]?.frame ?? 0;
  const frame = frameOf(worst.filmed);
  const verdict = judged(Math.abs(worst.lateBy), bar);
  const mark = (label: string, tone: Layer['tone'], { foot }: Plant): Layer => ({
    label,
    tone,
    shape: 'dots',
    frame,
    strokes: shown([[scaled(foot.onScreen, height)]], take.scale),
  });
  const number = (plant: Plant): number => take.firstNumber + frameOf(plant);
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
        late_by: contact.drawn ? contact.lateBy : null,
      })),
    }),
    plot: { label: 'Gap at each contact, frames', bar, points: plotted(gaps, Math.max) },
    overlay: [
      mark(`Lands in the footage on frame ${number(worst.filmed)}`, 'source', worst.filmed),
      ...(worst.drawn
        ? [mark(`Lands in the take on frame ${number(worst.filmed) + worst.lateBy}`, 'take', worst.drawn)]
        : []),
    ],
  };
}

function answer(filmed: Plant, plants: Plant[], { masks, take }: Compared): Contact {
  const reach = SEARCH * take.fps;
  const gap = ({ time }: Plant): number => Math.abs(time - filmed.time);
  const candidates = plants.filter(
    (plant) => gap(plant) <= reach && Math.abs(plant.foot.onBody[0] - filmed.foot.onBody[0]) <= SAME_FOOT,
  );
  const drawn = lowest(candidates, (plant) => gap(plant));
  if (drawn)
    return { filmed, drawn, lateBy: Math.sign(drawn.time - filmed.time) * Math.round(gap(drawn)) || 0 };
  const toEnd = Math.min(filmed.time, masks.instants.length - filmed.time) - UNSEEN * take.fps;
  return { filmed, drawn, lateBy: Math.max(0, Math.round(Math.min(reach, toEnd))) };
}

function describe({ drawn, lateBy }: Contact): string {
  const frames = counted(Math.abs(lateBy), 'frame');
  if (!drawn) return `in the take it does not within ${frames} of that`;
  return `${frames} ${lateBy < 0 ? 'earlier' : 'later'} in the take`;
}
