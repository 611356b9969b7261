// A lot's dossier with everything else that its page shows.
import type { Work } from '../../common/work.ts';
import { viewEvidence } from '../catalog/evidence.ts';
import { coverOf } from '../lots/covers.ts';
import { type Dossier, type LotPlace, readDossier } from './dossier.ts';
import { paintMarks } from './marks.ts';
import { drawStills, type TakeStills } from './stills.ts';
import { buildStrips, type ShownStrip } from './strips.ts';

export interface Exhibit extends Dossier {
  cover: string | null;
  strips: ShownStrip[];
  /** By take. One whose pictures cannot be read has none. */
  stills: Map<string, TakeStills>;
  /** By mark. */
  paintings: Map<string, string>;
  /** The text of each verdict's file, by its name. */
  originals: Map<string, string>;
}

export async function prepareExhibit(place: LotPlace, work: Work, isArchived?: boolean): Promise<Exhibit> {
  const dossier = await readDossier(place, isArchived);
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
