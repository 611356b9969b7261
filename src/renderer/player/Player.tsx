import {
  type MouseEvent,
  type ReactElement,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { ShownFrame } from '../../common/review/index.ts';
import type { Exposure, StripLayout } from '../../common/strip.ts';
import { CommandList, useCommands } from '../ui/index.ts';
import { SaveTools } from './controls/SaveTools.tsx';
import { Toolbar } from './controls/Toolbar.tsx';
import { CriticControls, Transport } from './controls/Transport.tsx';
import { type Deck, isCut, keysByRole, useField } from './deck.ts';
import type { Need } from './engine/feed.ts';
import { newOriginalsCache } from './engine/Originals.ts';
import { Playback } from './engine/Playback.ts';
import { Store } from './engine/Store.ts';
import { type KeptPictures, StreamFeed } from './engine/StreamFeed.ts';
import { StripFeed } from './engine/StripFeed.ts';
import { commandsFor, type Shortcut, useKeyboard } from './shortcuts.ts';
import { Stage } from './stage/Stage.tsx';
import type { PictureLayer } from './stage/Viewport.tsx';
import { Timeline, type Track } from './timeline/Timeline.tsx';
import { ghostsOf } from './view/paint.ts';
import { OPENING_VIEW } from './view/view.ts';
import './Player.css';

export interface PlayerProps<Role extends string> {
  /** A stream for each panel, or the URL of a strip. When it changes, the playhead, view and zoom stay. */
  src: Deck['src'];
  closeUp?: Deck['closeUp'];
  /** The footage's panel has the role "source". */
  strip: StripLayout<Role>;
  labels: Record<Role, string>;
  /** The studio's player fills its parent. The critic's takes the height it needs, and hides keys and rates. */
  variant: 'studio' | 'critic';
  exposures?: Partial<Record<Role, Exposure>>;
  numbers?: Deck['numbers'];
  autoPlay?: boolean;
  onShow?: (shown: ShownFrame<Role>) => void;
  /** Offers to save the current frame, in a file whose name starts with this. */
  saveAs?: string;
  /** The owner's own ways to save, beside those. */
  saveActions?: ReactNode;
  /** The owner's own toolbar buttons. */
  actions?: ReactNode;
  shortcuts?: Shortcut[];
  layer?: PictureLayer<Role>;
  track?: Track;
  ticks?: Deck['ticks'];
  panelTools?: Deck['panelTools'];
  /** For an owner that follows or moves the playhead, or keeps it while the player is away. */
  controls?: PlayerControls;
}

export type PlayerControls = Pick<Deck, 'playback' | 'view'>;

const NO_EXPOSURES = {};

export function newControls(autoPlay: boolean): PlayerControls {
  return { playback: new Playback(autoPlay), view: new Store(OPENING_VIEW) };
}

export function Player<Role extends string>(props: PlayerProps<Role>): ReactElement {
  const { src, strip, labels, variant, exposures = NO_EXPOSURES, numbers, shortcuts = [] } = props;
  const [controls] = useState(() => props.controls ?? newControls(props.autoPlay ?? false));
  const [helping, setHelping] = useState(false);
  const root = useRef<HTMLElement>(null);
  const { ticks = [], closeUp, actions, panelTools } = props;
  const deck: Deck = {
    src,
    closeUp,
    strip,
    labels,
    variant,
    exposures,
    numbers,
    shortcuts,
    ticks,
    panelTools,
    ...controls,
  };
  const reload = useFeed(deck);
  const showHelp = (): void => setHelping(true);
  useKeyboard(deck, root, showHelp);
  useCommands(() => commandsFor(deck));

  /** A clicked button does not keep the focus, or Space would press it again instead of playing. */
  function keepFocus(event: MouseEvent): void {
    if (!(event.target as Element).closest('.player-tool')) return;
    event.preventDefault();
    root.current?.focus({ preventScroll: true });
  }

  const stage = (
    <Stage
      deck={deck}
      onShow={(shown) => props.onShow?.(shown as ShownFrame<Role>)}
      onRetry={reload}
      layer={props.layer as PictureLayer | undefined}
    />
  );
  return (
    <section
      ref={root}
      className={`player player-${variant}`}
      aria-label="Player"
      tabIndex={-1}
      onMouseDown={keepFocus}
    >
      {variant === 'studio' ? (
        <>
          <Toolbar deck={deck} actions={actions} onHelp={showHelp} />
          {stage}
          <Timeline deck={deck} track={props.track} />
          <Transport deck={deck}>
            {props.saveAs && <SaveTools deck={deck} baseName={props.saveAs} />}
            {props.saveActions}
          </Transport>
        </>
      ) : (
        <>
          {stage}
          <CriticControls deck={deck} actions={actions} />
        </>
      )}
      {helping && <CommandList onClose={() => setHelping(false)} />}
    </section>
  );
}

/** Keeps the deck's pictures loaded. Returns a function that loads them again. */
export function useFeed(deck: Deck): () => void {
  const { src, closeUp, strip, playback } = deck;
  const [attempt, setAttempt] = useState(0);
  // Owners may build these objects anew on every render, so they are compared by content. A cut follows its own changes.
  const identity = JSON.stringify([attempt, isCut(src) || [src, strip]]);
  const keys = JSON.stringify([...keysByRole(deck)]);

  const [kept] = useState((): KeptPictures => ({ originals: newOriginalsCache(), segments: new Map() }));
  useEffect(() => () => kept.originals.clear(), [kept]);

  const load = useEffectEvent((_identity: string) =>
    playback.load((events) =>
      typeof src === 'string'
        ? new StripFeed(src, closeUp, strip, events)
        : isCut(src)
          ? src.open(events)
          : new StreamFeed(src, strip, events, kept),
    ),
  );
  // Before the next paint, so that no old picture is cut to the new panels.
  useLayoutEffect(() => {
    load(identity);
    return () => playback.unload();
  }, [playback, identity]);

  useEffect(() => {
    const held = new Map<string, number[]>(JSON.parse(keys));
    if (playback.state.heldKeys) playback.change({ heldKeys: held.size > 0 ? held : undefined });
  }, [playback, keys]);

  const onion = useField(deck.view, 'onion');
  const { exposures } = deck;
  useEffect(() => {
    if (!onion && !playback.state.alongside) return;
    const takes = Object.keys(exposures).filter((role) => role !== 'source');
    const ghosts = (frame: number): Need[] =>
      takes.flatMap((role) =>
        ghostsOf(exposures[role], onion, frame).map((ghost) => ({ role, frame: ghost.frame })),
      );
    playback.change({ alongside: onion && ghosts });
  }, [playback, onion, exposures]);

  useEffect(() => {
    // Playback waits while its tab is hidden.
    const carryOn = (): void => playback.change({});
    document.addEventListener('visibilitychange', carryOn);
    return () => document.removeEventListener('visibilitychange', carryOn);
  }, [playback]);

  return () => setAttempt(attempt + 1);
}
