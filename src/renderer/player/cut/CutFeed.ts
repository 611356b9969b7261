// A film's pictures: one panel, fed by the stream of whichever shot is under the playhead. Nothing is encoded for
// the film as a whole, so a new take, a trim or another order costs only that shot's own proxies.
import { type CutShot, insetOf, lengthOfCut, ownFrameAt, shotIndexAt } from '../../../common/film.ts';
import { framesPerSecond } from '../../../common/rate.ts';
import type { StripLayout } from '../../../common/strip.ts';
import type { Display, Feed, FeedEvents, Need, PanelPicture, ScreenMoment } from '../engine/feed.ts';
import { Originals } from '../engine/Originals.ts';
import type { Playback } from '../engine/Playback.ts';
import { Proxies, type WantedProxy } from '../engine/Proxies.ts';
import { FRAMES_AHEAD, type PassRun, playByClock } from '../engine/play.ts';
import { Store } from '../engine/Store.ts';
import { bestPicture, proxyKindFor } from '../engine/StreamFeed.ts';
import { CutSound, type Piece, pieceAt } from './CutSound.ts';
import { carriedFrame, type Programme, playsAlike, shotAt } from './programme.ts';
import { type OpenShot, ShotStreams, type WantedShot } from './ShotStreams.ts';
import { Slates } from './slates.ts';

interface Place extends WantedShot {
  frame: number;
}

interface Loaders {
  shots: ShotStreams;
  proxies: Proxies;
  originals: Originals;
  sound: CutSound;
}

interface CutState {
  /** The one that is on the screen. */
  programme: Programme;
  layout: StripLayout<'cut'>;
}

/** A proxy that has never been made takes a moment to begin, so the shots to come are asked for well ahead. */
const READ_AHEAD = { seconds: 4, shots: 4 };
/** With one for opening a shot and one for sound, that leaves two of a browser's six connections to the page. */
const STREAMS_AT_ONCE = 2;

export class CutFeed extends Store<CutState> implements Feed {
  readonly #playback: Playback;
  readonly #openShot: OpenShot;
  readonly #slates = new Slates();
  #loaders: Loaders | undefined;
  #display: Display | undefined;
  #wanted = { frames: [] as number[], exact: [] as number[], isPaused: true };
  #next: Programme | undefined;

  constructor(programme: Programme, playback: Playback, openShot: OpenShot) {
    super(stateOf(programme));
    this.#playback = playback;
    this.#openShot = openShot;
  }

  get layout(): StripLayout {
    return this.state.layout;
  }

  open(events: FeedEvents): this {
    const onArrive = (): void => {
      events.onArrive();
      this.#changeOver();
    };
    const onOpen = (): void => {
      this.#load();
      this.#loadExact();
      onArrive();
    };
    this.#loaders = {
      shots: new ShotStreams(this.#openShot, onOpen),
      proxies: new Proxies({ ...events, onArrive }, STREAMS_AT_ONCE),
      originals: new Originals(1, onArrive),
      sound: new CutSound(events.onError),
    };
    return this;
  }

  /** What is playing plays on until the new programme has its pictures, so that swapping a take never stops it. */
  show(programme: Programme): void {
    const isAlike = playsAlike(programme, this.state.programme);
    this.#next = isAlike ? undefined : programme;
    if (isAlike) this.set({ programme });
    this.#load();
    this.#changeOver();
  }

  /** Why a shot has no pictures, once it has been tried. */
  failureOf(shot: CutShot): string | undefined {
    return this.#loaders?.shots.get({ programme: this.state.programme, shot })?.failure;
  }

  get({ frame }: Need, isPaused: boolean): PanelPicture | undefined {
    return this.#pictureAt(this.#placeOf(frame), isPaused);
  }

  want(moments: ScreenMoment[], isPaused: boolean): void {
    Object.assign(this.#wanted, { frames: framesOf(moments), isPaused });
    this.#load();
    // Not from within the clock's own turn, which changing over ends.
    if (this.#next) queueMicrotask(() => this.#changeOver());
  }

  wantExact(moments: ScreenMoment[]): void {
    this.#wanted.exact = framesOf(moments);
    this.#loadExact();
  }

  setDisplay(display: Display): void {
    this.#display = display;
    this.#load();
  }

  play(run: PassRun): Promise<number> {
    const { pass, audible } = run;
    const { programme } = this.state;
    const [first = 0, last = 0] = [pass.from, pass.from + pass.length - 1].map((frame) =>
      shotIndexAt(programme.shots, frame),
    );
    // A loop that is known to be silent needs no pause at its join for the sound to start again.
    const maySound = programme.shots
      .slice(first, last + 1)
      .some((shot) => this.#loaders?.shots.get({ programme, shot })?.sound !== null);
    const sound = audible && pass.direction === 1 && maySound ? this.#loaders?.sound : undefined;
    if (!sound) this.halt();
    const hasCome = (moment: ScreenMoment): boolean =>
      moment.every(({ frame }) => this.#hasCome(this.#placeOf(frame)));
    return playByClock(run, this, { hasCome, sound });
  }

  sound(frame: number): void {
    const [piece] = this.#piecesOf(this.#placeOf(frame));
    if (piece) this.#loaders?.sound.playUnder(piece, frame);
  }

  halt(): void {
    this.#loaders?.sound.stop();
  }

  close(): void {
    const { shots, proxies, originals, sound } = this.#loaders ?? {};
    shots?.want([]);
    for (const loader of [proxies, originals, sound]) loader?.close();
    this.#slates.clear();
    this.#loaders = undefined;
  }

  #placeOf(frame: number, programme: Programme = this.state.programme): Place {
    const shot = shotAt(programme, frame);
    return { programme, shot, frame: Math.min(frame, shot.start + shot.frames - 1) };
  }

  #pictureAt(place: Place, isPaused: boolean): PanelPicture | undefined {
    const { programme, shot } = place;
    const opened = this.#loaders?.shots.get(place);
    if (!shot.shown.clip || opened?.pictures === null)
      return this.#slates.get(programme, shot, Boolean(shot.shown.clip));
    const [wanted] = this.#proxiesOf(place);
    if (!this.#loaders || !wanted || !opened) return undefined;
    const { crop } = opened.pictures;
    const picture = bestPicture(this.#loaders, wanted, crop, isPaused);
    return picture && { ...picture, inset: insetOf(crop, programme) };
  }

  #hasCome(place: Place): boolean {
    const loaders = this.#loaders;
    if (!loaders?.shots.get(place)) return false;
    return (
      this.#proxiesOf(place).every((wanted) => loaders.proxies.hasCome(wanted)) &&
      this.#piecesOf(place).every((piece) => loaders.sound.has(piece))
    );
  }

  /** One, or none for a slate and for a shot that is not open yet. */
  readonly #proxiesOf = (place: Place): WantedProxy[] => {
    const { programme, shot, frame } = place;
    const stream = this.#loaders?.shots.get(place)?.pictures;
    if (!stream) return [];
    const { url, pictures, shown, crop } = stream;
    const drawn = (this.#display?.heights.cut ?? 0) * insetOf(crop, programme).height;
    const kind = proxyKindFor(
      stream,
      (drawn * stream.height) / crop.height,
      this.#display,
      shot.shown.kind === 'footage',
    );
    const picture = shown[ownFrameAt(shot, programme.fps, frame)] ?? pictures.start;
    return [{ role: `${url} ${pictures.start}:${pictures.end}`, stream, picture, kind }];
  };

  readonly #piecesOf = (place: Place): Piece[] => {
    const sound = this.#loaders?.shots.get(place)?.sound;
    const piece = sound && pieceAt(place.programme, place.shot, sound, place.frame);
    return piece ? [piece] : [];
  };

  #load(): void {
    const { frames, isPaused } = this.#wanted;
    const due = frames.map((frame) => this.#placeOf(frame));
    // A scrub asks for one frame at a time, and will not wait for what follows it.
    const later = [...this.#incoming(), ...(due.length > 1 ? this.#upcoming(due[0] as Place) : [])];
    this.#loaders?.shots.want([...due, ...later]);
    this.#loaders?.sound.want(due.flatMap(this.#piecesOf), later.flatMap(this.#piecesOf));
    // The next programme's first picture must be among those that there is room to decode.
    const inOrder = [...due.slice(0, 1), ...later.slice(0, this.#next ? 2 : 0), ...due.slice(1), ...later];
    const moments = inOrder.map(this.#proxiesOf).filter((moment) => moment.length > 0);
    if (this.#display) this.#loaders?.proxies.want(moments, isPaused);
  }

  #loadExact(): void {
    this.#loaders?.originals.want(this.#wanted.exact.map((frame) => this.#proxiesOf(this.#placeOf(frame))));
  }

  /** The opening of the next shot and of those soon after it, and of the loop if that is about to go round. */
  #upcoming({ programme, frame }: Place): Place[] {
    const after = shotIndexAt(programme.shots, frame) + 1;
    const horizon = frame + READ_AHEAD.seconds * framesPerSecond(programme.fps);
    const { range, state } = this.#playback;
    const again = state.repeat === 'loop' && range.last <= horizon ? [this.#placeOf(range.first)] : [];
    const following = programme.shots
      .slice(after, after + READ_AHEAD.shots)
      .filter(({ start }, index) => index === 0 || start <= horizon)
      .map((shot) => ({ programme, shot, frame: shot.start }));
    return [...following, ...again];
  }

  /** What the next programme needs in order to take over from the playhead. */
  #incoming(): Place[] {
    const next = this.#next;
    if (!next) return [];
    const { frame, direction } = this.#playback.state;
    const from = carriedFrame(this.state.programme, next, frame);
    return Array.from({ length: direction === 0 ? 1 : FRAMES_AHEAD }, (_, ahead) =>
      this.#placeOf(Math.max(0, from + ahead * direction), next),
    );
  }

  #changeOver(): void {
    const incoming = this.#incoming();
    const [first] = incoming;
    if (!first) return;
    const { frame, direction, presented, loop, failure } = this.#playback.state;
    const isReady =
      this.#pictureAt(first, false) && (direction === 0 || incoming.every((each) => this.#hasCome(each)));
    if (!isReady && this.#loaders && failure === undefined) return;
    const [before, after] = [this.state.programme, first.programme];
    const isLaidOutAlike = frame === first.frame && lengthOfCut(before.shots) === lengthOfCut(after.shots);
    this.#next = undefined;
    this.set(stateOf(after));
    this.#playback.set({ frame: first.frame, presented: presented && { ...presented, frame: first.frame } });
    this.#playback.change({ loop: isLaidOutAlike ? loop : undefined });
  }
}

function stateOf(programme: Programme): CutState {
  const { fps, width, height, shots } = programme;
  const panels = [{ role: 'cut' as const, x: 0, y: 0, width, height }];
  return { programme, layout: { fps, frames: lengthOfCut(shots), panels, hasSound: true } };
}

function framesOf(moments: ScreenMoment[]): number[] {
  return moments.flat().map(({ frame }) => frame);
}
