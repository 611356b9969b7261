import type { Verdict } from '../../../common/formats/verdict.ts';
import {
  type Brief,
  MAX_VERDICTS_PER_SEAT,
  type PacketContents,
  verdictId,
} from '../../../common/review/index.ts';
import { Store } from '../../player/index.ts';
import { outlastsTab, recall, remember } from '../storage.ts';

interface Held {
  trial: number;
  /** 1 for a seat's first verdict, 2 for its first correction. */
  number: number;
  text: string;
}

type PackedTrial = PacketContents['trials'][number];

/** A packet's verdicts. Corrected ones stay too, since the page cannot know which the studio has been given. */
export class Outbox extends Store<{ held: Held[] }> {
  readonly packet: PacketContents;
  readonly #key: string;

  constructor(packet: PacketContents) {
    super({ held: [] });
    this.packet = packet;
    this.#key = `packet/${packet.id}`;
    this.#read(recall(this.#key) ?? []);
    // Another tab with the same packet would otherwise write over these answers, or they over its.
    addEventListener('storage', ({ key }) => key === this.#key && this.#read(recall(this.#key) ?? []));
  }

  get unanswered(): number {
    return this.packet.trials.filter((_, trial) => this.#count(trial) === 0).length;
  }

  get isLasting(): boolean {
    return outlastsTab(this.#key, this.state.held);
  }

  /** The trial's brief, with the id that its last verdict has or will have in the studio. */
  brief(trial: number): Brief {
    const { brief } = this.#trial(trial);
    const count = this.#count(trial);
    return { ...brief, verdict: count === 0 ? null : verdictId(brief.round, brief.seat, count) };
  }

  /** Ties a verdict to this packet and its strip, and holds it. False if it is not the seat's next. */
  add(trial: number, sent: Verdict): boolean {
    const number = this.#count(trial) + 1;
    if (sent.corrects !== this.brief(trial).verdict || number > MAX_VERDICTS_PER_SEAT) return false;
    const verdict: Verdict = {
      ...sent,
      critic: this.packet.isForModel ? { ...sent.critic, kind: 'model' } : sent.critic,
      packet: { id: this.packet.id, strip_sha256: this.#trial(trial).strip_sha256 },
    };
    const held = [...this.state.held, { trial, number, text: `${JSON.stringify(verdict, null, 2)}\n` }];
    remember(this.#key, held);
    this.set({ held });
    return true;
  }

  #read(kept: Held[]): void {
    this.set({ held: kept.filter(({ trial, number }) => number > this.#imported(trial)) });
  }

  #count(trial: number): number {
    return this.state.held.findLast((each) => each.trial === trial)?.number ?? this.#imported(trial);
  }

  /** How many of the seat's verdicts the studio had when it wrote this file. */
  #imported(trial: number): number {
    return Number(this.#trial(trial).brief.verdict?.match(/\d+$/) ?? 0);
  }

  #trial(index: number): PackedTrial {
    return this.packet.trials[index] as PackedTrial;
  }
}
