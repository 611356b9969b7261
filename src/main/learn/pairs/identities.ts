// What must not be on both sides of the split. None of it depends on a lot's name or place.
import { dirname, join } from 'node:path';
import type { LedgerEntry } from '../../../common/decision.ts';
import type { Design } from '../../../common/formats/design.ts';
import type { SourceFacts } from '../../../common/lot.ts';
import { checkDesign, strokesOf } from '../../doodles/index.ts';
import {
  citedPath,
  DESIGN_FILE,
  type Lot,
  reachFirst,
  referenceBases,
  refsOf,
  textAt,
} from '../../lots/index.ts';
import { readJson, sha256 } from '../../system/index.ts';

const PLACEHOLDER = /^(none(:.*)?|unknown|n\/a|null|-|)$/is;

/** As a lot declares footage that has no name, so that the two meet. */
export function fileIdentity(hash: string): string {
  return `sha256:${hash}`;
}

export function isNamed(identity: string | null | undefined): identity is string {
  return !PLACEHOLDER.test(identity?.trim() ?? '');
}

export function declared(...names: (string | null | undefined)[]): string[] {
  return names.filter(isNamed).map((name) => name.trim().normalize().toLowerCase());
}

/** Two clips of one film are one source. */
export function sourceIdentities(facts: SourceFacts | null): string[] {
  return declared(
    facts?.clip_id,
    facts?.source_id,
    facts?.source_sha256 && fileIdentity(facts.source_sha256),
  );
}

/** By its strokes, however the file is laid out, and by its Quick, Draw! key. */
export function doodleIdentities(design: Design | null): string[] {
  if (!design) return [];
  const strokes = strokesOf(design.drawing);
  return [
    ...(strokes.length > 0 ? [sha256(JSON.stringify(strokes))] : []),
    ...declared(textAt(design, 'key_id')),
  ].map((name) => `doodle:${name}`);
}

/** A batch has no doodle of its own. Each subject's lies beside what its entries observed. */
export async function doodleBeside(lot: Lot, { input }: LedgerEntry): Promise<Design | null> {
  const bases = await referenceBases(lot);
  const path = await reachFirst(
    lot,
    input.observation_refs.flatMap((ref) =>
      bases.map((base) => join(base, dirname(citedPath(ref)), DESIGN_FILE)),
    ),
  );
  return path ? readJson(path, checkDesign) : null;
}

/** As the cases of "ledger audit" and of "counterfactuals" do. */
export function citesMadeUp(entry: LedgerEntry): boolean {
  const names = [entry.input.source.identity, ...refsOf(entry).map(([, ref]) => ref)];
  return names.some((name) => /^\s*(synthetic|assumed):/i.test(name));
}
