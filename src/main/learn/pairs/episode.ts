// One ledger entry as an episode, once everything that it cites by hash is shown to be unchanged.
import type { LedgerEntry, StoredInput } from '../../../common/decision.ts';
import type { Design } from '../../../common/formats/design.ts';
import type { Known, Rights, Vector } from '../../../common/formats/episode.ts';
import type { SourceFacts } from '../../../common/lot.ts';
import { repairOf } from '../../../common/repairs.ts';
import { countVotes, type Votes } from '../../../common/review/index.ts';
import { creditOf } from '../../doodles/index.ts';
import {
  citationsOf,
  DESIGN_FILE,
  FOOTAGE_FILE,
  fieldText,
  findDesign,
  type Lot,
  lotAsCited,
  readSourceRecord,
  roundOfEntry,
} from '../../lots/index.ts';
import { takeCitation } from '../../rounds/index.ts';
import { canonicalJson, sha256 } from '../../system/index.ts';
import type { LotMaterial } from '../material.ts';
import type { Artifacts } from './artifacts.ts';
import {
  declared,
  doodleBeside,
  doodleIdentities,
  fileIdentity,
  isNamed,
  sourceIdentities,
} from './identities.ts';
import { type CheckedRound, pairsOf, provenanceOf } from './rounds.ts';
import type { DraftEpisode, DraftPair } from './types.ts';

export interface EpisodeContext {
  lot: Lot;
  name: string;
  material: LotMaterial;
  artifacts: Artifacts;
  byRevision: Map<string | null, LedgerEntry>;
}

const NON_COMMERCIAL =
  /(?<![a-z])(nc|no[nt]?\W*(for\W*)?commercial|research\W*(use\W*|purposes\W*)?only)(?![a-z])/i;
const DOUBTFUL = /unknown|unverified|unclear|not (stated|provided|known)/i;

const PHASE_TESTS: Record<Exclude<keyof Vector, 'terminal'>, string[]> = {
  source_selection: ['S6'],
  key_drawing: ['G3', 'M1', 'M2', 'M2b', 'M3', 'M5', 'M7', 'T1', 'T2'],
  tracking_layer_repair: ['B1', 'M8', 'M10', 'S1', 'S5', 'T3'],
  timing: ['G1', 'G2', 'L1', 'M4', 'M6', 'M9'],
};
const PHASED = Object.values(PHASE_TESTS).flat();

/** Mending a fork gives a round's entry another id, and perhaps another name. */
export function entryKey(entry: LedgerEntry): string {
  return roundOfEntry(entry) ? sha256(canonicalJson({ ...entry.input, revision: '', parent: '' })) : entry.id;
}

/** The source's record and the doodle that an entry was about, either of which may have been replaced since. */
async function originsOf(
  entry: LedgerEntry,
  { lot, material }: EpisodeContext,
  checked?: CheckedRound,
): Promise<Pick<LotMaterial, 'facts' | 'design'>> {
  const [footage, sha256] = [
    citationsOf(entry).find(({ file }) => file === FOOTAGE_FILE),
    checked?.round.design,
  ];
  const withFootage = footage ? await lotAsCited(lot, footage) : lot;
  const withDoodle = sha256 ? await lotAsCited(lot, { file: DESIGN_FILE, sha256 }) : lot;
  return {
    facts: withFootage === lot ? material.facts : await readSourceRecord(withFootage),
    design:
      (withDoodle === lot ? material.design : await findDesign(withDoodle)) ??
      (await doodleBeside(lot, entry)),
  };
}

/** `checked` is the round that the entry records, if it records one. */
export async function draftEpisodeOf(
  entry: LedgerEntry,
  context: EpisodeContext,
  checked?: CheckedRound,
): Promise<DraftEpisode> {
  const { name, material, artifacts, byRevision } = context;
  const { id, input, decision } = entry;
  const { identity, interval } = input.source;
  const repair = repairOf(input);
  const before = await artifacts.of(input.before_refs);
  const after = await artifacts.of(input.after_refs);
  const observations = await artifacts.of(input.observation_refs);
  const evidence = await artifacts.of(input.evidence_refs);
  if (checked?.round.design) await artifacts.recorded({ file: DESIGN_FILE, sha256: checked.round.design });
  const pairs = checked ? await pairsOf(checked, artifacts) : [];
  const { facts, design } = await originsOf(entry, context, checked);
  return {
    key: entryKey(entry),
    pairs,
    identities: [
      `entry:${entryKey(entry)}`,
      ...declared(identity),
      ...(facts === material.facts ? [] : sourceIdentities(facts)),
      ...doodleIdentities(design),
      ...[...before, ...after].flatMap((each) => (each.sha256 ? fileIdentity(each.sha256) : [])),
    ],
    episode: {
      format_version: 1,
      id,
      lot: name,
      revision: input.revision,
      parent: input.parent,
      provenance: checked ? provenanceOf(input, checked) : 'reported',
      state: {
        source: { identity: isNamed(identity) ? identity : null, interval },
        artifacts: before,
        observations,
        gap: fieldText(byRevision.get(input.parent)?.input.critic.gap),
      },
      action: {
        type: repair.type ?? 'unstated',
        details: repair.details,
        is_one_step: checked ? isOneStep(checked, material) : 'unknown',
      },
      next_state: { artifacts: after, evidence, gap: fieldText(input.critic.gap) },
      vector: vectorOf(input, pairs),
      decision: {
        status: decision.status,
        reasons: decision.reasons,
        claims: input.claims,
        train_eligible: decision.train_eligible,
        overturned: false,
      },
      rights: rightsOf(facts, design),
    },
  };
}

function isOneStep({ round }: CheckedRound, { stored }: LotMaterial): Known {
  const take = stored.get(takeCitation(round.after).file)?.take;
  return take ? take.parent === (round.before?.name ?? null) : 'unknown';
}

/** What the lot's source.json says. No wording is ever taken for permission. */
export function rightsOf(facts: SourceFacts | null, design: Design | null): Rights {
  const { rights: reported = null, rights_status: status = null, title = null, url = null } = facts ?? {};
  const doodle_credit = design && creditOf(design);
  return { terms: termsOf(reported, status), reported, status, title, url, doodle_credit };
}

function termsOf(reported: string | null, status: string | null): Rights['terms'] {
  const words = (text: string | null): string => text?.replaceAll('_', ' ') ?? '';
  if (NON_COMMERCIAL.test(`${words(reported)}; ${words(status)}`)) return 'non_commercial';
  return isNamed(reported) && !DOUBTFUL.test(words(reported)) ? 'stated' : 'unknown';
}

/** An entry's preferences and constraints, by the phase of work that they speak of. Pure. */
function vectorOf(input: StoredInput, pairs: DraftPair[]): Vector {
  const { critic, action, runtime_cost, source_event_preserved, drawing_identity_preserved } = input;
  const tests = input.measured_tests.map(({ name, status, constraint }) => ({ name, status, constraint }));
  const among = (ids: string[]): typeof tests => tests.filter(({ name }) => ids.includes(name));
  // A test that covers part of a quality can show that it is lacking, but not that it is there.
  const unlessFailed = (...ids: string[]): Known =>
    among(ids).some(({ status }) => status === 'fail') ? false : 'unknown';
  const guard = (id: string): Known => (among([id])[0]?.status === 'pass' ? true : unlessFailed(id));
  const votes = (kind: DraftPair['critic']['kind']): Votes | 'unknown' => {
    const theirs = pairs.filter((pair) => pair.critic.kind === kind);
    return theirs.length > 0 ? countVotes(theirs) : 'unknown';
  };
  return {
    source_selection: {
      source_event_readability: 'unknown',
      source_suitability: action.type === 'reject_source' ? false : 'unknown',
      tests: among(PHASE_TESTS.source_selection),
    },
    key_drawing: {
      drawing_identity: drawing_identity_preserved,
      pose_readability: unlessFailed('M1'),
      protected_strengths: critic.protected_strengths,
      tests: among(PHASE_TESTS.key_drawing),
    },
    tracking_layer_repair: {
      tracking_continuity: unlessFailed('M10', 'T3'),
      layer_correctness: unlessFailed('S1', 'S5'),
      tests: among(PHASE_TESTS.tracking_layer_repair),
    },
    timing: {
      event_direction: guard('G2'),
      timing: unlessFailed('L1', 'M9'),
      required_motion: guard('G1'),
      tests: among(PHASE_TESTS.timing),
    },
    terminal: {
      preference: { human: votes('human'), model: votes('model') },
      critic_verdict: critic.verdict,
      independent_critic: critic.independent,
      source_event_preserved,
      drawing_identity_preserved,
      runtime_cost: runtime_cost ?? 'unknown',
      tests: tests.filter(({ name }) => !PHASED.includes(name)),
    },
  };
}
