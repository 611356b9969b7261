// The strips of a report: each pair as a round showed it, and any other take beside what it revises.
import type { Pair, StudioRole } from '../../common/api.ts';
import type { Alignment } from '../../common/formats/alignment.ts';
import type { Round } from '../../common/formats/round.ts';
import { panelLabels } from '../../common/review/explain.ts';
import { type Exposure, frameNumbers, type StripLayout } from '../../common/strip.ts';
import type { Work } from '../../common/work.ts';
import { sourcePicture, takePicture } from '../lots/panels.ts';
import { slideOf } from '../lots/source/alignment.ts';
import { openFootage } from '../lots/source/source.ts';
import { openMarked } from '../lots/takes/marks.ts';
import { buildStrip, type PortableStrip, portableStrip, type StripInput } from '../media/index.ts';
import { readSubjects } from '../review/judging/subjects.ts';
import { readRound } from '../review/rounds.ts';
import type { Dossier } from './dossier.ts';

export interface ShownStrip extends PortableStrip, StripLayout<StudioRole> {
  /** The new take, or null for footage alone. */
  take: string | null;
  /** What each panel shows, from left to right. */
  labels: string[];
  /** For each frame of the strip, the new take's own number for it. */
  numbers: number[];
  /** The rounds that judged this very strip. */
  rounds: string[];
}

interface Wanted {
  pair: Pair;
  alignment: Pick<Alignment, 'source' | 'slides'>;
  round?: string;
}

export async function buildStrips(dossier: Dossier, work: Work): Promise<ShownStrip[]> {
  const strips = new Map<string, ShownStrip>();
  for (const wanted of await wantedStrips(dossier)) {
    const strip = await dossier.reading.attempt(build(dossier, wanted, work));
    if (!strip) continue;
    const rounds = [...(strips.get(strip.movie)?.rounds ?? []), ...strip.rounds];
    strips.set(strip.movie, { ...strip, rounds });
  }
  return [...strips.values()];
}

async function wantedStrips({ reading, view, withheld }: Dossier): Promise<Wanted[]> {
  const decided = view.ledger.flatMap(({ round }) => round ?? []);
  const judged = await reading.each(decided, async (id) => {
    const { record } = await readRound(reading.lot, id);
    if ([record.before, record.after].some((pin) => pin && withheld.has(pin.name))) return null;
    await readSubjects(reading.lot, record);
    // The other kinds show critics no strip of a pair.
    return record.kind === 'ab' ? asJudged(record) : null;
  });
  const { takes, alignment } = view;
  const others = takes
    .filter(({ name }) => !judged.some(({ pair }) => pair.after === name))
    .map(({ name, parent }) => ({ before: takes.find((take) => take.name === parent)?.name, after: name }));
  return [...judged, ...(takes.length > 0 ? others : [{}]).map((pair) => ({ pair, alignment }))];
}

/** The lot may have been lined up anew since. */
function asJudged({ id, before, after, source }: Round): Wanted {
  const slides = [before, after].flatMap((pin) => (pin ? { take: pin.name, frames: pin.slide } : []));
  return {
    pair: { before: before?.name, after: after.name },
    alignment: { source: source?.framing ?? {}, slides },
    round: id,
  };
}

/** An old take or footage that cannot be read is left out, so that the new take can still be seen. */
async function build({ reading }: Dossier, wanted: Wanted, work: Work): Promise<ShownStrip | null> {
  const { lot } = reading;
  const { pair, alignment, round } = wanted;
  const panel = async (role: 'before' | 'after', name: string): Promise<StripInput<StudioRole>> => ({
    role,
    ...takePicture(await openMarked(lot, name, work), slideOf(alignment, name)),
  });
  const after = pair.after === undefined ? null : await panel('after', pair.after);
  const before = pair.before === undefined ? null : await reading.attempt(panel('before', pair.before));
  const footage = await reading.attempt(openFootage(lot, work));
  const source = footage && { role: 'source' as const, ...sourcePicture(footage.clip, alignment.source) };
  const inputs = [before, after, source].filter((input) => input !== null);
  if (inputs.length === 0) return null;

  const strip = await buildStrip(
    { inputs, soundFrom: inputs.findLast(({ clip }) => clip.hasSound)?.role },
    work,
  );
  const labels = panelLabels({ before: before?.name, after: after?.name });
  const timed = strip.exposures[after ? 'after' : 'source'] as Exposure;
  return {
    ...strip,
    ...(await portableStrip(strip, labels, work)),
    take: pair.after ?? null,
    labels: inputs.map(({ role }) => labels[role]),
    numbers: frameNumbers(timed),
    rounds: round ? [round] : [],
  };
}
