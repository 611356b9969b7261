// G3: whether the take shows anything that is not the footage's own pixels.

import type { Bar } from '../../../common/formats/measurements.ts';
import { neighbours, type Point } from '../../../common/geometry.ts';
import { highest, lowest, median, percentile } from '../../../common/statistics.ts';
import {
  compareShades,
  edgesOf,
  findZoom,
  flatShare,
  type Glimpse,
  type Glimpses,
  livePixels,
  mirrored,
  overlapping,
  ownTiles,
  scatter,
  softened,
  tileLikeness,
  unzoomed,
} from '../../vision/index.ts';
import { type Finding, judged, notApplicable } from '../finding.ts';
import type { Specimen } from '../specimen.ts';

const FRAMES = 12;
/** How many pixels are looked at, to find the frame of the footage that a picture is most like. */
const PROBES = 600;
/** Footage with this share of paper or flat colour is taken for a drawing. */
const FLAT = 0.75;
/** Fewer could match by chance. */
const FEWEST_TILES = 12;
/** So could a faint take that has that many on under this share of its frames. */
const FEWEST_FRAMES = 1 / 3;
/** With less than this share of its pixels changing, the whole take is compared. */
const LIVE = 0.01;
/** Compression changes a held picture by fewer shades than this, on all but a few pixels. */
const [NOISE, SPECKS] = [12, 3];
/** A second. Twos at 24 or 25 are within it, and a camera's 15 frames that were doubled to 30 are not. */
const FASTEST_DRAWINGS = 14;
/** Boards that dissolve or pan from one to the next still change on no more than this share of frames. */
const MOSTLY_HELD = 0.25;
/** How well a take must correlate with the footage's edges, all over the picture, to look filtered from it. */
const EDGES_ALIKE = 0.6;

const FILTERED = 'The take looks like the footage run through an edge filter.';
const UNTOLD = 'A character may be drawn over that, which Sweatbox cannot tell. Check it by eye.';

export function notFootage({ glimpses, take }: Specimen<'glimpses'>, bar: Bar): Finding {
  const flat = median(scatter(glimpses.footage, 5).map(flatShare));
  if (flat >= FLAT) {
    const summary =
      'The footage looks like a drawing itself, such as an animatic, so a take may share its pictures.';
    return { ...notApplicable(summary), details: { flat } };
  }
  const [pictures, footage] = overlapping(scatter(glimpses.take, FRAMES), glimpses.footage);
  const readings = [pictures, pictures.map(mirrored)].flatMap((each) => {
    const zoom = findZoom(...middlePair(each, footage, glimpses));
    return [readTiles(each, footage), ...(zoom ? [readTiles(...unzoomed(each, footage, zoom))] : [])];
  });
  // A drawn character need not be in every frame, so the frames with most of their own decide.
  const ownOf = (frames: Tiled[]): number =>
    percentile(
      frames.map(({ own }) => own),
      85,
    );
  const frames = lowest(readings, (each) => ownOf(each)) as Tiled[];
  const verdict = judged(ownOf(frames), bar);
  if (frames.length === 0 || (verdict.status === 'fail' && frames.length < FEWEST_FRAMES * pictures.length))
    return notApplicable('The take has too little detail to compare with the footage.');

  const plot = {
    label: 'Detail that is not in the footage, %',
    bar,
    points: frames.map(({ frame, own }): Point => [frame, own]),
  };
  if (verdict.status === 'pass' && isEdgeFiltered(...middlePair(pictures, footage, glimpses)))
    return { ...notApplicable(`${FILTERED} ${UNTOLD}`), details: { flat, headline: FILTERED } };
  if (verdict.status === 'pass')
    return { ...verdict, summary: 'The take has pictures of its own.', details: { flat }, plot };
  if (isHeld(glimpses)) {
    const summary = 'The footage is itself held pictures, such as an animatic, so a take may share them.';
    return { ...notApplicable(summary), details: { flat } };
  }
  const { frame, like } = lowest(frames, ({ own }) => own) as Tiled;
  return {
    ...verdict,
    summary:
      `The take is a copy of the footage: its frame ${take.firstNumber + frame} is the footage's frame ${glimpses.filmed.firstNumber + like}, ` +
      'shade for shade, and nothing that moves in it is drawn.',
    worst_frame: frame,
    details: { flat },
    plot,
  };
}

/** The take's middle picture, and the footage's that plays with it. */
function middlePair(
  pictures: Glimpse[],
  footage: Glimpse[],
  { take, opposite }: Glimpses,
): [Glimpse, Glimpse] {
  const picture = pictures[pictures.length >> 1] as Glimpse;
  const due = opposite[take.findIndex(({ frame }) => frame === picture.frame)] ?? picture.frame;
  return [picture, lowest(footage, ({ frame }) => Math.abs(frame - due)) as Glimpse];
}

/** A rotoscope follows the subject's edges. Only a filter follows those of every leaf and stone as well. */
function isEdgeFiltered(picture: Glimpse, filmed: Glimpse): boolean {
  // So few edges could all be drawn by hand.
  if (flatShare(edgesOf(filmed)) >= FLAT) return false;
  const [shades, edges] = [softened(filmed), softened(edgesOf(filmed))];
  return [picture, mirrored(picture)]
    .map(softened)
    .some((each) => tileLikeness(edges, each) > Math.max(EDGES_ALIKE, tileLikeness(shades, each)));
}

/** A camera gives a new picture on every frame. Drawings are held, however richly they are painted. */
function isHeld({ footage, filmed }: Glimpses): boolean {
  const steps = new Map(
    neighbours(footage)
      .filter(([before, after]) => after.frame === before.frame + 1)
      .map(([before, after]) => {
        const changed = after.data.filter(
          (shade, at) => Math.abs(shade - (before.data[at] as number)) > NOISE,
        );
        return [after.frame, changed.length > SPECKS];
      }),
  );
  if (steps.size === 0) return false;
  const changes = [...steps.keys()].filter((frame) => steps.get(frame));
  const share = changes.length / steps.size;
  // A subject that pauses is no animatic: while it moves, each change is followed by another.
  const next = changes.flatMap((frame) => steps.get(frame + 1) ?? []);
  const isStepped = next.filter(Boolean).length <= next.length / 2;
  return share * filmed.fps <= FASTEST_DRAWINGS && (isStepped || share <= MOSTLY_HELD);
}

interface Tiled {
  frame: number;
  /** The frame of the footage that it is most like. */
  like: number;
  /** The percentage of its tiles that the footage does not account for. */
  own: number;
}

/** What never changes is left out: a plate that a character is drawn on is no copy, and a logo hides none. */
function readTiles(sharp: Glimpse[], footage: Glimpse[]): Tiled[] {
  const pictures = sharp.map(softened);
  const live = livePixels(pictures);
  if (live.reduce((total, each) => total + each) < LIVE * live.length) live.fill(1);
  const probes = scatter(
    [...live.keys()].filter((at) => live[at]),
    PROBES,
  );
  return pictures.flatMap((picture) => {
    const like = highest(footage, (each) => compareShades(picture, each, probes).correlation) as Glimpse;
    const tiles = ownTiles(picture, softened(like), live);
    const own = (100 * tiles.filter(Boolean).length) / tiles.length;
    return tiles.length >= FEWEST_TILES ? { frame: picture.frame, like: like.frame, own } : [];
  });
}
