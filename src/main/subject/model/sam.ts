// What SAM 2 can be asked: to look at a picture, to find what is pointed at, and to find again what it remembers.
import type { Point } from '../../../common/geometry.ts';
import { runModel } from '../../system/index.ts';
import { POINT_KINDS } from './decoder.ts';
import { MASK_SIDE, TOKEN_CHANNELS } from './layers.ts';
import { CLICKED_SLOT, OLDEST_POINTER } from './memory.ts';
import type { GraphRun } from './segment.worker.ts';
import { requireWeights } from './weights.ts';

export type Features = Record<'fine' | 'middle' | 'tokens', Float32Array>;

/** In shares of the picture's width and height. */
export interface Hint {
  at: Point;
  kind: keyof typeof POINT_KINDS;
}

export interface Proposal {
  /** Row by row over the picture, and above 0 in the subject. */
  logits: Float32Array;
  /** The model's own estimate of its overlap with the truth. */
  score: number;
  pointer: Float32Array;
}

/** The first is meant for hints that leave no doubt. The other three are rival readings. */
export type Proposals = [Proposal, Proposal, Proposal, Proposal];

export interface Memory {
  tokens: Float32Array;
  pointer: Float32Array;
}

/** The model can attend to six. Each costs as much as the last, and the latest tell the most. */
const RECENT_FRAMES = 2;
const NOTHING: Hint = { at: [0, 0], kind: 'none' };

export class Sam {
  /** Spent in the model itself. */
  ms = 0;
  pictures = 0;
  readonly #weights: string;
  readonly #signal?: AbortSignal;

  private constructor(weights: string, signal?: AbortSignal) {
    this.#weights = weights;
    this.#signal = signal;
  }

  static async open(signal?: AbortSignal): Promise<Sam> {
    return new Sam(await requireWeights(), signal);
  }

  /** `picture` is RGB, at the model's size. */
  look(picture: Uint8Array): Promise<Features> {
    this.pictures++;
    return this.#run('encoder', { picture });
  }

  async point(features: Features, hints: Hint[]): Promise<Proposals> {
    return (await this.#decode(features, hints, 1)).proposals;
  }

  /** `recent` has the latest first. Null where the subject is not in the picture. */
  async find(features: Features, clicked: Memory, recent: Memory[]): Promise<Proposals | null> {
    const [frames, pointers] = [recent.slice(0, RECENT_FRAMES), recent.slice(0, OLDEST_POINTER)];
    const ages = [pointers.length, ...pointers.keys()].map((steps) => (steps + 1) / OLDEST_POINTER);
    const { recalled } = await this.#run<'recalled'>('memoryAttention', {
      tokens: features.tokens,
      memories: joined([clicked, ...frames].map(({ tokens }) => tokens)),
      slots: BigInt64Array.from([CLICKED_SLOT, ...frames.keys()], BigInt),
      pointers: joined([clicked, ...pointers].map(({ pointer }) => pointer)),
      ages: Float32Array.from(ages),
    });
    const { proposals, isPresent } = await this.#decode({ ...features, tokens: recalled }, [NOTHING], 0);
    return isPresent ? proposals : null;
  }

  async remember({ tokens }: Features, { logits, pointer }: Proposal, isClicked: boolean): Promise<Memory> {
    const slope = Float32Array.of(isClicked ? 1000 : 1);
    const { memory } = await this.#run<'memory'>('memoryEncoder', { tokens, mask: logits, slope });
    return { tokens: memory, pointer };
  }

  async #decode(
    features: Features,
    hints: Hint[],
    unaided: number,
  ): Promise<{ proposals: Proposals; isPresent: boolean }> {
    const all = [...hints, NOTHING];
    const { masks, scores, pointers, presence } = await this.#run<
      'masks' | 'scores' | 'pointers' | 'presence'
    >('decoder', {
      ...features,
      unaided: Float32Array.of(unaided),
      points: Float32Array.from(all.flatMap(({ at }) => at)),
      kinds: BigInt64Array.from(all, ({ kind }) => BigInt(POINT_KINDS[kind])),
    });
    const proposals = [...scores].map((score, index) => ({
      score,
      logits: masks.slice(index * MASK_SIDE ** 2, (index + 1) * MASK_SIDE ** 2),
      pointer: pointers.slice(index * TOKEN_CHANNELS, (index + 1) * TOKEN_CHANNELS),
    }));
    return { proposals: proposals as Proposals, isPresent: (presence[0] as number) > 0 };
  }

  async #run<Output extends string>(
    graph: GraphRun['graph'],
    inputs: GraphRun['inputs'],
  ): Promise<Record<Output, Float32Array>> {
    const { outputs, ms } = await runModel(
      'segment',
      { weights: this.#weights, graph, inputs },
      this.#signal,
    );
    this.ms += ms;
    return outputs as Record<Output, Float32Array>;
  }
}

function joined(parts: Float32Array[]): Float32Array {
  const whole = new Float32Array(parts.length * (parts[0]?.length ?? 0));
  for (const [index, part] of parts.entries()) whole.set(part, index * part.length);
  return whole;
}
