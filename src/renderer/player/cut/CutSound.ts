// A cut's sound, fetched a piece at a time and joined on the sound card's own clock, so that no cut clicks or drifts.
import { type CutShot, type ShotSound, secondsSkipped } from '../../../common/film.ts';
import { framesPerSecond } from '../../../common/rate.ts';
import { clamp } from '../../../common/statistics.ts';
import { SAMPLE_BYTES, SAMPLE_RATE } from '../../../common/streams.ts';
import type { Programme } from './programme.ts';

/** Part of one shot's sound. */
export interface Piece {
  key: string;
  url: string;
  range: string;
  /** The frame on which it starts. */
  start: number;
  fps: number;
}

interface Run {
  frame: number;
  speed: number;
  /** When that frame began, on the clock of `performance.now()`. */
  began: number;
  /** The same on the sound card's clock, once something has been heard. */
  heard?: { at: number; fps: number };
  scheduled: Set<number>;
}

const PIECE_FRAMES = 120;
const PIECES_KEPT = 48;
const SHORTEST_SECONDS = 0.08;

/** Null past the end of the sound. */
export function pieceAt(programme: Programme, shot: CutShot, sound: ShotSound, frame: number): Piece | null {
  const fps = framesPerSecond(programme.fps);
  const into = frame - shot.start - ((frame - shot.start) % PIECE_FRAMES);
  const origin = sound.isFilms
    ? (programme.filmStarts?.get(shot.id) ?? shot.start) / fps
    : secondsSkipped(shot);
  const [from = 0, to = 0] = [into, Math.min(into + PIECE_FRAMES, shot.frames)].map(
    (at) =>
      sound.firstByte + SAMPLE_BYTES * clamp(Math.round((origin + at / fps) * SAMPLE_RATE), 0, sound.samples),
  );
  const range = `bytes=${from}-${to - 1}`;
  return to > from
    ? { key: `${sound.url} ${range}`, url: sound.url, range, start: shot.start + into, fps }
    : null;
}

export class CutSound {
  readonly #onError: (reason: unknown) => void;
  readonly #buffers = new Map<string, AudioBuffer>();
  readonly #sources = new Set<AudioBufferSourceNode>();
  #context: AudioContext | undefined;
  #wanted: Piece[] = [];
  #isFetching = false;
  #run: Run | undefined;

  constructor(onError: (reason: unknown) => void) {
    this.#onError = onError;
  }

  /** The frame that is being heard, with its fraction. */
  get frame(): number | undefined {
    const [run, now] = [this.#run, this.#heardTime()];
    if (!run?.heard || now === undefined) return undefined;
    return run.frame + (now - run.heard.at) * run.heard.fps * run.speed;
  }

  has({ key }: Piece): boolean {
    return this.#buffers.has(key);
  }

  /** `due` is played in its time. `later` is only fetched. */
  want(due: Piece[], later: Piece[]): void {
    this.#wanted = [...due, ...later];
    if (!this.#isFetching) this.#fetchWanted().catch(this.#onError);
    for (const piece of due) this.#schedule(piece);
  }

  async playFrom(frame: number, speed: number): Promise<void> {
    this.stop();
    this.#run = { frame, speed, began: performance.now(), scheduled: new Set() };
  }

  /** Plays one frame, for long enough to make it out. */
  playUnder(piece: Piece, frame: number): void {
    this.stop();
    this.#sourceOf(piece)?.start(
      0,
      (frame - piece.start) / piece.fps,
      Math.max(SHORTEST_SECONDS, 1 / piece.fps),
    );
  }

  stop(): void {
    this.#run = undefined;
    for (const source of this.#sources) source.stop();
    this.#sources.clear();
  }

  close(): void {
    this.stop();
    this.#wanted = [];
    void this.#context?.close();
  }

  #schedule(piece: Piece): void {
    const run = this.#run;
    if (!run || run.scheduled.has(piece.start) || !this.has(piece)) return;
    const context = this.#awake();
    const now = this.#heardTime();
    if (now === undefined) return;
    run.heard ??= { at: now - (performance.now() - run.began) / 1000, fps: piece.fps };
    run.scheduled.add(piece.start);
    const when = run.heard.at + (piece.start - run.frame) / piece.fps / run.speed;
    const late = Math.max(0, context.currentTime - when);
    const source = this.#sourceOf(piece) as AudioBufferSourceNode;
    source.playbackRate.value = run.speed;
    source.start(when + late, late * run.speed);
  }

  #sourceOf({ key }: Piece): AudioBufferSourceNode | undefined {
    const buffer = this.#buffers.get(key);
    if (!buffer) return undefined;
    const source = new AudioBufferSourceNode(this.#awake(), { buffer });
    source.connect(source.context.destination);
    source.onended = () => this.#sources.delete(source);
    this.#sources.add(source);
    return source;
  }

  /** Made on first use, since a browser withholds sound until the page is touched. */
  #awake(): AudioContext {
    this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    if (this.#context.state === 'suspended') void this.#context.resume();
    return this.#context;
  }

  /** The time on the sound card's clock of what is leaving the speakers. */
  #heardTime(): number | undefined {
    if (this.#context?.state !== 'running') return undefined;
    const { contextTime = 0, performanceTime } = this.#context.getOutputTimestamp();
    return performanceTime ? contextTime + (performance.now() - performanceTime) / 1000 : undefined;
  }

  async #fetchWanted(): Promise<void> {
    const missing = (): Piece | undefined => this.#wanted.find((piece) => !this.has(piece));
    this.#isFetching = true;
    for (let piece = missing(); piece; piece = missing()) {
      const response = await fetch(piece.url, { headers: { Range: piece.range } });
      if (response.status !== 206) throw new TypeError('A piece of the sound did not come.');
      this.#buffers.set(piece.key, bufferOf(new Int16Array(await response.arrayBuffer())));
      const spare = [...this.#buffers.keys()].filter((key) => !this.#wanted.some((each) => each.key === key));
      for (const key of spare.slice(0, -PIECES_KEPT)) this.#buffers.delete(key);
    }
    this.#isFetching = false;
  }
}

function bufferOf(values: Int16Array): AudioBuffer {
  const buffer = new AudioBuffer({
    length: values.length / 2,
    numberOfChannels: 2,
    sampleRate: SAMPLE_RATE,
  });
  for (const channel of [0, 1]) {
    const samples = buffer.getChannelData(channel);
    for (let at = 0; at < samples.length; at++) samples[at] = (values[2 * at + channel] as number) / 2 ** 15;
  }
  return buffer;
}
