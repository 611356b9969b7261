// What the server and the pages say to each other. The command line's --json prints the same shapes.
import type { DecisionStatus, LedgerEntry } from './decision.ts';
import type { Design } from './formats/design.ts';
import type { Advice } from './formats/policy.ts';
import type { Receipt } from './formats/receipt.ts';
import type { Question, RoundKind, Twin } from './formats/round.ts';
import type { SideAnswers, Verdict } from './formats/verdict.ts';
import type { Explanation, Votes } from './review/explain.ts';
import type { PanelFigures } from './review/panel.ts';
import type { AnswerCount, MarkingView, Reply, StandingMark } from './review/replies.ts';
import type { BlindRole, Timing } from './review/watch.ts';
import type { Exposure, PlaneName, StripLayout } from './strip.ts';
import type { Progress } from './work.ts';

export type TakeRole = 'before' | 'after';
export type StudioRole = TakeRole | 'source';
/** The takes on screen, by name. */
export type Pair = Partial<Record<TakeRole, string>>;

/** A long request answers with lines of JSON: progress, and then its result or its refusal. */
export type TaskLine<Result> = { progress: Progress } | { result: Result } | { error: string };

export interface Exported {
  path: string;
  warnings: string[];
}

export interface MadeLot {
  key: string;
  warnings: string[];
}

/** `closing`: the sides are revealed, but a crash came before the rest was recorded. Closing again finishes it. */
export type RoundState = 'open' | 'closing' | 'closed' | 'cancelled';

export interface RoundStatus {
  round: string;
  kind: RoundKind;
  state: RoundState;
  opened_at: string;
  before: string | null;
  after: string;
  /** False on any machine but the one that opened it, and so cannot seat critics or close it. */
  sealed_here: boolean;
  seats: SeatStatus[];
  warnings: string[];
}

export interface SeatStatus {
  id: string;
  commitment: string;
  answered: boolean;
  /** Whose it is, in an open round of a screening. */
  reserved_for?: string;
  /** The critic's page, as a path on the server, while the seat can be used. */
  link: string | null;
}

export interface RoundResults extends RoundStatus {
  headline: string;
  votes: Votes;
  /** What a majority is of: every seat, less those of models that sat beside people. */
  deciding_seats: number;
  panel: PanelFigures;
  verdicts: VerdictView[];
  late: LateVerdict[];
  answer_counts: AnswerCount[];
  /** Null for a kind that marks nothing. */
  marking: MarkingView | null;
  entry: LedgerEntry | null;
  status: DecisionStatus | null;
  reasons: Explanation[];
  /** The studio's, on the faults that the round found. */
  advice: Advice[];
}

export type Trust = 'trusted' | 'unknown_signer' | 'invalid';

export interface VerdictView {
  id: string;
  verdict: Verdict;
  receipt: Receipt;
  trust: Trust;
  /** Whether it is one of those that the decision rests on. */
  counted: boolean;
  /** Why it weighs less than others, if it does. */
  caution: string | null;
  preferred: keyof Votes | null;
  /** How the same critic answered when shown one take on both sides. Against a `twin`, to guess is to prefer it. */
  catch_trial: { verdict: string; critic: string; guessed: boolean; twin?: Twin } | null;
  /** `after` is empty in a round that asks nothing of each side. */
  answers: { after: Partial<SideAnswers>; before: SideAnswers | null };
  replies: Reply[];
  marking: StandingMark[];
}

/** One that came after its round had ended. It is kept, has no receipt, and counts for nothing. */
export interface LateVerdict
  extends Pick<VerdictView, 'id' | 'verdict' | 'preferred' | 'answers' | 'replies'> {
  /** Relative to the lot. */
  file: string;
  after_side: Receipt['after_side'];
}

export interface LotCheck {
  ok: boolean;
  problems: Problem[];
  /** Public keys of sound receipts that this studio has not been told to trust. No fault. */
  unknown_signers: string[];
}

export interface Problem {
  /** Relative to the lot. */
  file: string;
  message: string;
  /** What the studio can do about it: mend the ledger, or take it as it now is. */
  remedy?: 'recover' | 'accept';
}

export interface StudioStrip {
  /** Relative to the studio's page. */
  url: string;
  layout: StripLayout<StudioRole>;
  exposures: Partial<Record<StudioRole, Exposure>>;
  /** Each panel in its own frames. */
  clips: Partial<Record<StudioRole, { frames: number; keys: number[] }>>;
  planes: PlaneName[];
  warnings: string[];
}

/** What a link holds, in the order in which it is shown. */
export interface SittingPlan {
  /** The critic's name, where a roster gave it. */
  name: string | null;
  /** Each path is relative to the link, and has a brief, a strip and a verdict under it. */
  trials: { path: string }[];
  /** Whether the link still waits for a browser to claim it. Until then its trials are refused. */
  unclaimed?: boolean;
}

/** Everything that a critic's page is told. Nothing in it may differ with the sides. */
export interface Brief {
  round: string;
  seat: string;
  kind: RoundKind;
  questions: Question[];
  strip: StripLayout<BlindRole> & Timing;
  /**
   * What the animator calls each frame of the strip. Null where the two takes' numbers differ, since either
   * number would tell them apart, and where a round shows only keys.
   */
  frame_numbers: Record<'takes' | 'source', (number | null)[]>;
  /** How many frames each picture must have played for, at normal speed. */
  frames_to_watch: number;
  doodle: Design['drawing'] | null;
  synthetic: boolean;
  /** This seat's last verdict, which a correction must name. */
  verdict: string | null;
  /** Whether a verdict that has been sent can no longer be corrected. */
  is_final: boolean;
}

export type SeatFault =
  | 'unknown_seat'
  | 'revoked'
  | 'link_used'
  | 'round_over'
  | 'bad_verdict'
  | 'not_watched'
  | 'name_taken'
  | 'already_answered';

export interface TakenVerdict {
  verdict: string;
  sha256: string;
}
