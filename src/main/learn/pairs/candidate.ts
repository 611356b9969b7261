// One ledger entry as an episode, once everything that it cites by hash is shown to be unchanged.
import type { LedgerEntry } from '../../../common/decision.ts';
import type { Known } from '../../../common/formats/episode.ts';
import { repairOf } from '../../../common/repairs.ts';
import { canonicalJson } from '../../ledger/index.ts';
import { roundOfEntry } from '../../lots/citation.ts';
import { DESIGN_FILE } from '../../lots/design/design.ts';
import type { Lot } from '../../lots/lot.ts';
import { asText } from '../../lots/public/fields.ts';
import { sha256 } from '../../system/hash.ts';
import type { Holdings } from '../holdings.ts';
import type { Artifacts } from './artifacts.ts';
import { type Hearing, pairsOf, provenanceOf, takeCitation } from './hearing.ts';
import { declared, doodleBeside, doodleIdentities, fileIdentity, isNamed } from './identities.ts';
import { rightsOf } from './rights.ts';
import type { Candidate } from './types.ts';
import { vectorOf } from './vector.ts';

export interface Setting {
  lot: Lot;
  name: string;
  holdings: Holdings;
  artifacts: Artifacts;
  byRevision: Map<string | null, LedgerEntry>;
}

/** Mending a fork gives a round's entry another id, and perhaps another name. */
export function keyOf(entry: LedgerEntry): string {
  return roundOfEntry(entry) ? sha256(canonicalJson({ ...entry.input, revision: '', parent: '' })) : entry.id;
}

/** `hearing` is that of the round that the entry records, if it records one. */
export async function candidateOf(
  entry: LedgerEntry,
  setting: Setting,
  hearing?: Hearing,
): Promise<Candidate> {
  const { lot, name, holdings, artifacts, byRevision } = setting;
  const { id, input, decision } = entry;
  const { identity, interval } = input.source;
  const repair = repairOf(input);
  const before = await artifacts.of(input.before_refs);
  const after = await artifacts.of(input.after_refs);
  const observations = await artifacts.of(input.observation_refs);
  const evidence = await artifacts.of(input.evidence_refs);
  if (hearing?.round.design) await artifacts.recorded({ file: DESIGN_FILE, sha256: hearing.round.design });
  const pairs = hearing ? await pairsOf(hearing, artifacts) : [];
  const design = holdings.design ?? (await doodleBeside(lot, entry));
  return {
    key: keyOf(entry),
    pairs,
    identities: [
      `entry:${keyOf(entry)}`,
      ...declared(identity),
      ...doodleIdentities(design),
      ...[...before, ...after].flatMap((each) => (each.sha256 ? fileIdentity(each.sha256) : [])),
    ],
    episode: {
      format_version: 1,
      id,
      lot: name,
      revision: input.revision,
      parent: input.parent,
      provenance: hearing ? provenanceOf(input, hearing) : 'reported',
      state: {
        source: { identity: isNamed(identity) ? identity : null, interval },
        artifacts: before,
        observations,
        gap: asText(byRevision.get(input.parent)?.input.critic.gap),
      },
      action: {
        type: repair.type ?? 'unstated',
        details: repair.details,
        is_one_step: hearing ? isOneStep(hearing, holdings) : 'unknown',
      },
      next_state: { artifacts: after, evidence, gap: asText(input.critic.gap) },
      vector: vectorOf(input, pairs),
      decision: {
        status: decision.status,
        reasons: decision.reasons,
        claims: input.claims,
        train_eligible: decision.train_eligible,
        overturned: false,
      },
      rights: rightsOf(holdings.facts, design),
    },
  };
}

function isOneStep({ round }: Hearing, { stored }: Holdings): Known {
  const take = stored.get(takeCitation(round.after).file)?.take;
  return take ? take.parent === (round.before?.name ?? null) : 'unknown';
}
