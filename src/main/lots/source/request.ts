// What a lot is told of its footage: the clip, its masks, and how closely takes follow it. Each can come later.

import type { Reference } from '../../../common/formats/source.ts';
import type { Rate } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import type { Clip } from '../../media/index.ts';
import { type Lot, lotAt } from '../lot.ts';
import { adoptFootageAndDoodle } from '../public/adopt.ts';
import { readSourceRecord } from '../public/source-record.ts';
import { stateReference } from './changes.ts';
import { dropFollowed } from './followed.ts';
import { openMasks } from './masks.ts';
import { offerMasks, openFootage, openSource, readSource, storeSource } from './source.ts';

export interface FootageRequest {
  /** Paths of the footage and of its masks. */
  source?: string;
  masks?: string;
  fps?: Rate;
  loose?: boolean;
  matched?: boolean;
}

interface OpenedRequest {
  /** Each is null unless it was asked for. */
  footage: Clip | null;
  masks: Clip | null;
  warnings: string[];
  store: (lot: Lot) => Promise<void>;
}

/** Reads and checks all that is asked for the lot at `path`, which need not be there yet. It writes nothing. */
export async function openFootageRequest(
  path: string,
  request: FootageRequest,
  work: Work,
): Promise<OpenedRequest> {
  const stated = statedReference(request);
  const source = request.source === undefined ? null : await openSource(request.source, request.fps, work);
  const needsFootage = request.masks !== undefined || stated === 'matched';
  const footage = source?.footage ?? (needsFootage ? await requireFootage(path, request, work) : null);
  const masks = footage && request.masks !== undefined ? await openMasks(request.masks, footage, work) : null;

  const store = async (lot: Lot): Promise<void> => {
    if (!footage && !stated) return;
    if (masks && !source) await adoptFootageAndDoodle(lot, work);
    const before = await readSource(lot);
    // Masks are added in order to be matched. A record that may not be changed rules nothing out.
    const isImplied = masks && before && !before.masks && lot.canEdit;
    const changed = stated ?? (isImplied ? 'matched' : undefined);
    if (source) {
      const reference = stated ?? (masks ? 'matched' : 'loose');
      await storeSource(lot, { ...source, masks, reference, isAssumed: !stated && !masks }, work);
    } else if (before && masks) await offerMasks(lot, before, masks, work);
    if (masks) await dropFollowed(lot);
    if (!changed) return;
    const isNews = changed !== ((await readSource(lot))?.reference ?? 'loose');
    if (isNews || (await readSourceRecord(lot))?.reference_assumed) await stateReference(lot, changed);
  };
  const warnings = [...(source?.footage.warnings ?? []), ...(masks?.warnings ?? [])];
  if (request.fps && !source)
    warnings.push('The rate is not used: it is for footage, and each take has its own.');
  return { footage: source?.footage ?? null, masks, warnings, store };
}

function statedReference({ loose, matched }: FootageRequest): Reference | undefined {
  if (loose && matched) throw new Refusal('Footage is either matched or loose. Choose one.');
  return matched ? 'matched' : loose ? 'loose' : undefined;
}

async function requireFootage(path: string, { masks }: FootageRequest, work: Work): Promise<Clip> {
  const lot = await lotAt(path);
  const footage = lot && (await openFootage(lot, work));
  if (footage) return footage.clip;
  const cause = masks === undefined ? `${path} has no footage to match` : `${masks}: masks belong to footage`;
  throw new Refusal(`${cause}. Give the source as well.`);
}
