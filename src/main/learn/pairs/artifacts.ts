// The files that a lot's entries cite, each hashed once.

import { stat } from 'node:fs/promises';
import type { Artifact } from '../../../common/formats/episode.ts';
import {
  type Citation,
  citationIn,
  cite,
  contentIdentity,
  followCitation,
  isFileRef,
  type Lot,
  lotFile,
  reachCited,
  readOnce,
} from '../../lots/index.ts';
import { requireAsCited } from '../../rounds/index.ts';
import { sha256OfFile, unlessMissing } from '../../system/index.ts';
import type { LotMaterial } from '../material.ts';

export interface Artifacts {
  /** Refuses a file that is not what its reference's hash says. */
  of: (refs: string[]) => Promise<Artifact[]>;
  recorded: (citation: Citation) => Promise<Artifact>;
}

export function artifactsOf(lot: Lot, { stored }: LotMaterial, signal?: AbortSignal): Artifacts {
  const hashOf = (path: string): Promise<string | null> =>
    readOnce(lot, `hash ${path}`, async () =>
      (await unlessMissing(stat(path)))?.isFile() ? sha256OfFile(path, signal) : null,
    );
  const recorded = async (citation: Citation): Promise<Artifact> => {
    const found = await followCitation(lot, citation);
    const { media, files = [] } = stored.get(found.file) ?? {};
    await readOnce(lot, cite(citation), async () => {
      for (const each of [found, ...files]) requireAsCited(each, await hashOf(await lotFile(lot, each.file)));
    });
    const media_sha256 = media ? contentIdentity(media).replace('sha256:', '') : null;
    return { ref: found.file, sha256: citation.sha256, hashed: 'when_recorded', media_sha256 };
  };
  const asItLies = async (ref: string): Promise<Artifact> => {
    const path = isFileRef(ref) ? await reachCited(lot, ref) : null;
    const sha256 = path && (await hashOf(path));
    return { ref, sha256, hashed: sha256 ? 'at_export' : null, media_sha256: null };
  };
  const of = async (refs: string[]): Promise<Artifact[]> => {
    const artifacts: Artifact[] = [];
    for (const ref of refs.filter((each) => !each.startsWith('none:'))) {
      const citation = citationIn(ref);
      artifacts.push(await (citation ? recorded(citation) : asItLies(ref)));
    }
    return artifacts;
  };
  return { of, recorded };
}
