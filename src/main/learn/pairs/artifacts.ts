// The files that a lot's entries cite, each hashed once.

import { stat } from 'node:fs/promises';
import type { Artifact } from '../../../common/formats/episode.ts';
import {
  type Citation,
  citationIn,
  contentIdentity,
  isFileRef,
  type Lot,
  lotFile,
  reachCited,
} from '../../lots/index.ts';
import { requireAsCited } from '../../rounds/index.ts';
import { sha256OfFile, unlessMissing } from '../../system/index.ts';
import type { LotMaterial } from '../material.ts';

export class Artifacts {
  private readonly hashes = new Map<string, string | null>();
  private readonly soundMedia = new Map<string, string>();
  private readonly lot: Lot;
  private readonly stored: LotMaterial['stored'];
  private readonly signal?: AbortSignal;

  constructor(lot: Lot, { stored }: LotMaterial, signal?: AbortSignal) {
    this.lot = lot;
    this.stored = stored;
    this.signal = signal;
  }

  /** Refuses a file that is not what its reference's hash says. */
  async of(refs: string[]): Promise<Artifact[]> {
    const artifacts: Artifact[] = [];
    for (const ref of refs.filter((each) => !each.startsWith('none:'))) {
      const citation = citationIn(ref);
      artifacts.push(await (citation ? this.recorded(citation) : this.asItLies(ref)));
    }
    return artifacts;
  }

  async recorded(citation: Citation): Promise<Artifact> {
    const { file, sha256 } = citation;
    await this.require(citation);
    return { ref: file, sha256, hashed: 'when_recorded', media_sha256: await this.mediaOf(file) };
  }

  private async asItLies(ref: string): Promise<Artifact> {
    const path = isFileRef(ref) ? await reachCited(this.lot, ref) : null;
    const sha256 = path && (await this.hashOf(path));
    return { ref, sha256, hashed: sha256 ? 'at_export' : null, media_sha256: null };
  }

  private async mediaOf(record: string): Promise<string | null> {
    const stored = this.stored.get(record);
    if (stored && !this.soundMedia.has(record)) {
      for (const file of stored.files) await this.require(file);
      this.soundMedia.set(record, contentIdentity(stored.media).replace('sha256:', ''));
    }
    return this.soundMedia.get(record) ?? null;
  }

  private async require({ file, sha256 }: Citation): Promise<void> {
    requireAsCited({ file, sha256 }, await this.hashOf(await lotFile(this.lot, file)));
  }

  private async hashOf(path: string): Promise<string | null> {
    if (!this.hashes.has(path)) {
      const isFile = (await unlessMissing(stat(path)))?.isFile();
      this.hashes.set(path, isFile ? await sha256OfFile(path, this.signal) : null);
    }
    return this.hashes.get(path) ?? null;
  }
}
