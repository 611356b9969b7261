// What the studio shows of a folder and of a lot. `lot list --json` prints the same summaries.

import type { ApprovalView, CutTake, TakeStanding } from './cut.ts';
import type { DecisionStatus, LedgerEntry } from './decision.ts';
import type { FilmCut, ShotClip, ShotTake } from './film.ts';
import type { Alignment } from './formats/alignment.ts';
import type { Design } from './formats/design.ts';
import type { Annotations } from './formats/marks.ts';
import type { Side } from './formats/seal.ts';
import type { SeenTakes } from './formats/seen.ts';
import type { StoredSound } from './formats/soundtrack.ts';
import type { Reference } from './formats/source.ts';
import type { StoredMedia, Take } from './formats/take.ts';
import type { Answer } from './formats/verdict.ts';
import type { TestRow } from './measure/index.ts';
import type { NoteView } from './notes.ts';
import type { RankingStatus } from './ranking.ts';
import type { Explanation, Reply, RoundStatus } from './review/index.ts';

export type MediaFacts = Omit<StoredMedia, 'files'>;

export interface People {
  /** Who is at the studio. */
  user: string;
  /** The name that the user goes by until they give one. Notes under it stay theirs. */
  stand_in: string;
  is_user_named: boolean;
  /** The author that forms suggest. Empty until somebody has typed a name. */
  author: string;
}

export interface FolderView extends People {
  path: string;
  name: string;
  is_demo: boolean;
  /** The archive, a folder or a zip, that this folder is or lies in. */
  bag: string | null;
  /** How many parts of the demo are still to be drawn. */
  undrawn: number;
  recent: string[];
  /** In a folder with no lots: whether it has a ledger all the same, as a script may keep one. */
  has_bare_ledger: boolean;
  /** Where a new lot goes unless the user says otherwise. */
  new_lots_in: string;
  /** Changes whenever a lot does. */
  version: string;
  /** Null when the request named this version. */
  lots: RackLot[] | null;
  /** How many lots a first scan has still to read. */
  unread: number;
  /** Longer for a larger folder, so that watching it stays cheap. */
  look_again_ms: number;
}

export interface LotSummary {
  /** Stands for the lot in URLs. */
  key: string;
  id: string;
  /** Of its folder, which tells it from a copy. */
  name: string;
  path: string;
  title: string;
  /** Such as SM-0042. */
  number: string | null;
  synthetic: boolean;
  /** What a public lot shares with its siblings. */
  subject: string | null;
  /** Null where nobody has set one, and the lot shows none. */
  stage: number | null;
  takes: string[];
  cut: CutTake;
  /** How the newest take stands, whether or not it is the one in the cut. */
  newest: CutTake;
  /** What a film may show, which is no take of an open round. A clip is null until a public lot has it copied in. */
  clips: { takes: (Omit<ShotTake, 'clip'> & { clip: ShotClip | null })[]; footage: ShotClip | null };
  /** An image of its own, and what moves under the pointer: a take, or else the footage. `version` changes if that is replaced. */
  cover: { has_image: boolean; take: string | null; has_footage: boolean; version: string };
  latest: Pick<EntrySummary, 'revision' | 'status' | 'is_vote_only'> | null;
  /** The last thing that a critic found wrong, unless a take has been accepted since. */
  gap: string | null;
  /** The latest note on the newest take, with its frame by the take's own numbers too. */
  note: { take: string; frame: number; number: number; text: string } | null;
  open_notes: number;
  /** Changes whenever its notes do. Null while it has none. */
  notes_stamp: string | null;
  failing_tests: string[];
  /** Null until the newest take has been measured. */
  tests: TestRow | null;
  open_rounds: { round: string; seats: number; answered: number }[];
  open_rankings: string[];
  problems: string[];
}

export interface RackLot extends LotSummary {
  changed_at: string;
}

export interface SearchHit {
  key: string;
  /** The words that matched, where they are not the lot's name. */
  line: string | null;
  /** Where those words are, if they are a note. */
  note?: Pick<NoteView, 'take' | 'frame'>;
}

export interface LotView {
  key: string;
  id: string;
  path: string;
  title: string;
  blurb: string | null;
  category: string | null;
  /** As a person set it. */
  stage: number | null;
  cover_credit: string | null;
  synthetic: boolean;
  /** Made by Sweatbox, and so editable. */
  is_ours: boolean;
  /** The archive that it lies in, which makes it read-only. */
  bag: string | null;
  /** A lone item record, to which nothing can be added. */
  is_record: boolean;
  /** Oldest first. */
  takes: TakeView[];
  /** Removed, but kept for the record under these names. */
  hidden_takes: string[];
  is_removed: boolean;
  cut: CutTake;
  /** Oldest first, with those that were withdrawn. */
  approvals: ApprovalView[];
  has_footage: boolean;
  /** Null while a public lot's footage has not been copied in. */
  footage: (MediaFacts & { reference: Reference; masks: boolean }) | null;
  source: SourceFacts | null;
  /** Why the source was rejected, if it was. */
  rejection: string | null;
  doodle: Design['drawing'] | null;
  soundtrack: StoredSound | null;
  alignment: Alignment;
  panel_size: number;
  rounds: RoundStatus[];
  rankings: RankingStatus[];
  ledger: EntrySummary[];
  verdicts: VerdictDigest[];
  /** The team's and the critics', oldest first. */
  notes: NoteView[];
  reported_tests: ReportedTest[];
  /** What it cites that is not there. */
  stale_refs: string[];
  /** Whatever cannot be read. */
  problems: string[];
}

export type LotPageView = LotView & People;

export interface TakeView {
  name: string;
  /** What people call it, since its name cannot change. */
  label?: string;
  parent: string | null;
  /** What the ledger says of it. */
  status: DecisionStatus | null;
  standing: TakeStanding;
  /** Null until it has been measured. A stale failure is left out. */
  failing_tests: string[] | null;
  tests: TestRow['cells'];
  /** Keys that were marked in the sheet, and holds that are not yet saved as a take. */
  sheet?: Pick<Annotations, 'keys' | 'holds'>;
  matrix?: Annotations['matrix'];
  /** Null for a public lot's revision that has not been copied in. */
  stored: (Pick<Take, 'action' | 'added_at' | 'author' | 'note' | 'cycle' | 'origin'> & MediaFacts) | null;
}

export interface SourceFacts {
  file: string;
  clip_id: string | null;
  source_id: string | null;
  /** Of the footage's file, where a lot that does not hold it says so. */
  source_sha256?: string;
  title: string | null;
  year: string | null;
  url: string | null;
  why: string | null;
  rights: string | null;
  rights_status: string | null;
  /** In seconds within the clip, and within the film that it is from. */
  interval: { start: number; end: number } | null;
  film_interval: SourceFacts['interval'];
  reference: Reference | null;
  /** Set where it is loose only because nobody has said otherwise. */
  reference_assumed?: true;
}

export interface EntrySummary {
  id: string;
  sequence: number;
  revision: string;
  /** The id of the entry that it names as its parent. */
  parent: string | null;
  take: string | null;
  round: string | null;
  status: DecisionStatus;
  /** Its round lacked footage or an older take, so no vote could have accepted it. A person decides. */
  is_vote_only: boolean;
  reasons: Explanation[];
  gap: string | null;
  failed_tests: string[];
  /** It is a line of a batch's ledger, about this lot's subject. */
  is_from_batch: boolean;
}

export interface EntryView {
  entry: LedgerEntry;
  refs: CitedFile[];
}

export interface CitedFile {
  role: 'evidence' | 'before' | 'after' | 'observation';
  /** Without its hash. */
  ref: string;
  state: 'found' | 'missing' | 'no_file';
  /** For a missing one, a file of the same name elsewhere in the lot. */
  namesake: string | null;
}

/** A cited file, as far as it can be shown. */
export type Evidence =
  | { kind: 'text'; text: string; is_cut: boolean }
  | { kind: 'folder'; names: string[] }
  | { kind: 'image' | 'movie' | 'other' };

/** A verdict of an ended round, or another tool's review. */
export interface VerdictDigest {
  file: string;
  round: string | null;
  critic: string | null;
  summary: string | null;
  findings: { question: string; answer: Answer }[];
  replies?: Reply[];
  gap: string | null;
  repair: string | null;
  protect: string[];
  /** What this critic knew the new take as, since their words may say "A". Null where there was no A and B. */
  new_side: Side | null;
  moments: Moment[];
}

export interface Moment {
  text: string;
  /** How far through the shot, from 0 to 1, where the review says. */
  share: number | null;
}

export interface ReportedTest {
  id: string;
  status: 'pass' | 'fail' | 'not_run';
  value: string;
  unit: string;
  method: string | null;
}

export interface Exports {
  folder: string | null;
  draft: Draft | null;
  /** A newer export is being written. */
  is_writing: boolean;
}

export interface Draft {
  name: string;
  stamp: string;
  /** Set where frames at the end are older than this export: how many, and the stamp of the draft with them. */
  left_over?: { frames: number; stamp: string };
}

export interface LotCheck {
  ok: boolean;
  problems: Problem[];
  /** Public keys of sound receipts and approvals that this studio has not been told to trust. No fault. */
  unknown_signers: string[];
}

export interface Problem {
  /** Relative to the lot. */
  file: string;
  message: string;
  /** What the studio can do about it: mend the ledger, or take it or the approvals as they now are. */
  remedy?: 'recover' | 'accept' | 'accept_approvals';
}

/** The entry that says how a lot stands. A finding about stills must not hide one about the motion. */
export function lastDecision({
  ledger,
  rounds,
}: Pick<LotView, 'ledger' | 'rounds'>): EntrySummary | undefined {
  const ofStills = rounds.filter(({ kind }) => kind === 'identity').map(({ round }) => round);
  return ledger.findLast(({ round }) => !ofStills.includes(round ?? '')) ?? ledger.at(-1);
}

export interface FilmView extends People {
  name: string;
  /** The archive that it lies in, which makes it read-only. */
  bag: string | null;
  /** Changes whenever anything else here does. */
  version: string;
  /** Null when the request named this version, and while a first scan is still reading the lots. */
  film: { cut: FilmCut; seen: SeenTakes } | null;
  look_again_ms: number;
}
