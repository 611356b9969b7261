// A lot's report with the strips, stills and painted marks that its page shows.

import { writeFile } from 'node:fs/promises';
import type { Alignment } from '../../common/formats/alignment.ts';
import type { Round } from '../../common/formats/round.ts';
import type { MarkView } from '../../common/review/index.ts';
import { type Pair, panelLabels, type StudioRole } from '../../common/strip.ts';
import type { Work } from '../../common/work.ts';
import { viewEvidence } from '../catalog/index.ts';
import {
  coverOf,
  lotSound,
  openFootage,
  openWithKeys,
  slideOf,
  sourcePicture,
  takePicture,
} from '../lots/index.ts';
import { paintMark } from '../marks/index.ts';
import {
  cached,
  coveredExtent,
  type Extent,
  entryPath,
  type PortableStrip,
  portableStrip,
  type StripInput,
} from '../media/index.ts';
import { readLineup, readRound } from '../rounds/index.ts';
import { sha256 } from '../system/index.ts';
import { type LotLocation, type LotReport, readLotReport } from './lot-report.ts';
import { drawStills, STILL_HEIGHT, type TakeStills } from './stills.ts';

export interface IllustratedReport extends LotReport {
  cover: string | null;
  strips: ShownStrip[];
  /** By take. One whose pictures cannot be read has none. */
  stills: Map<string, TakeStills>;
  /** By mark. */
  paintings: Map<string, string>;
  /** The text of each verdict's file, by its name. */
  originals: Map<string, string>;
}

export interface ShownStrip extends Omit<PortableStrip<StudioRole>, 'numbers'> {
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
  extent?: Extent;
}

export async function illustrateReport(
  place: LotLocation,
  work: Work,
  isArchived?: boolean,
): Promise<IllustratedReport> {
  const dossier = await readLotReport(place, isArchived);
  const { reading, view } = dossier;
  const strips = await buildStrips(dossier, work);
  const stills = await reading.each([...view.takes.entries()], async ([done, { name }]) => {
    work.report?.({ label: 'Drawing the keys', done, total: view.takes.length });
    return [name, await drawStills(dossier, name, work)] as const;
  });
  const originals = await reading.each(view.verdicts, async ({ file }) => {
    const evidence = await viewEvidence(reading.lot, file);
    return evidence.kind === 'text' && !evidence.is_cut ? ([file, evidence.text] as const) : null;
  });
  const paintings = await paintMarks(dossier, work);
  const cover = await reading.attempt(coverOf(reading.lot));
  return { ...dossier, cover, strips, paintings, stills: new Map(stills), originals: new Map(originals) };
}

/**
 * Critics' pins and sketches, each painted on its frame. Paths in the cache, by mark. One that has no place, or
 * whose frame cannot be read, has none.
 */
async function paintMarks(
  { reading, verdicts, withheld }: LotReport,
  work: Work,
): Promise<Map<string, string>> {
  const paint = async ({ id, place }: MarkView): Promise<[string, string] | null> => {
    if (!place || withheld.has(place.take ?? '')) return null;
    const png = await paintMark(reading.lot, place, STILL_HEIGHT, work);
    const make = (draft: string): Promise<void> => writeFile(draft, png);
    return [id, await cached({ path: entryPath(sha256(png), 'png'), read: async (path) => path, make })];
  };
  return new Map(
    await reading.each(
      verdicts.flatMap(({ marks }) => marks),
      paint,
    ),
  );
}

/** The strips of a report: each pair as a round showed it, and any other take beside what it revises. */
async function buildStrips(dossier: LotReport, work: Work): Promise<ShownStrip[]> {
  const strips = new Map<string, ShownStrip>();
  for (const wanted of await wantedStrips(dossier)) {
    const strip = await dossier.reading.attempt(build(dossier, wanted, work));
    if (!strip) continue;
    const rounds = [...(strips.get(strip.movie)?.rounds ?? []), ...strip.rounds];
    strips.set(strip.movie, { ...strip, rounds });
  }
  return [...strips.values()];
}

async function wantedStrips({ reading, view, withheld }: LotReport): Promise<Wanted[]> {
  const decided = view.ledger.flatMap(({ round }) => round ?? []);
  const judged = await reading.each(decided, async (id) => {
    const { record } = await readRound(reading.lot, id);
    if ([record.before, record.after].some((pin) => pin && withheld.has(pin.name))) return null;
    await readLineup(reading.lot, record);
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
function asJudged({ id, before, after, source, strip }: Round): Wanted {
  const slides = [before, after].flatMap((pin) => (pin ? { take: pin.name, frames: pin.slide } : []));
  return {
    pair: { before: before?.name, after: after.name },
    alignment: { source: source?.framing ?? {}, slides },
    round: id,
    extent: strip,
  };
}

/** An old take or footage that cannot be read is left out, so that the new take can still be seen. */
async function build({ reading }: LotReport, wanted: Wanted, work: Work): Promise<ShownStrip | null> {
  const { lot } = reading;
  const { pair, alignment, round } = wanted;
  const panel = async (role: 'before' | 'after', name: string): Promise<StripInput<StudioRole>> => ({
    role,
    ...takePicture(await openWithKeys(lot, name, work), slideOf(alignment, name)),
  });
  const after = pair.after === undefined ? null : await panel('after', pair.after);
  const before = pair.before === undefined ? null : await reading.attempt(panel('before', pair.before));
  const footage = await reading.attempt(openFootage(lot, work));
  const source = footage && { role: 'source' as const, ...sourcePicture(footage.clip, alignment.source) };
  const inputs = [before, after, source].filter((input) => input !== null);
  if (inputs.length === 0) return null;

  const labels = panelLabels({ before: before?.name, after: after?.name });
  const { from, frames } = wanted.extent ?? coveredExtent(inputs);
  const sound = await lotSound(lot, inputs, work);
  const strip = await portableStrip({ inputs, from, frames, ...sound }, labels, work);
  return {
    ...strip,
    take: pair.after ?? null,
    labels: inputs.map(({ role }) => labels[role]),
    numbers: strip.numbers[after ? 'after' : 'source'] ?? [],
    rounds: round ? [round] : [],
  };
}
