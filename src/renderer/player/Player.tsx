import { type MouseEvent, type ReactElement, type ReactNode, useRef, useState } from 'react';
import type { Showing } from '../../common/review/showing.ts';
import type { Exposure, StripLayout } from '../../common/strip.ts';
import { CriticControls } from './controls/CriticControls.tsx';
import { Help } from './controls/Help.tsx';
import { SaveTool } from './controls/SaveTool.tsx';
import { Toolbar } from './controls/Toolbar.tsx';
import { Transport } from './controls/Transport.tsx';
import type { Deck } from './deck.ts';
import { Playback } from './engine/Playback.ts';
import { Store } from './engine/Store.ts';
import type { Shortcut } from './shortcuts.ts';
import type { Layer } from './stage/Screen.tsx';
import { Stage } from './stage/Stage.tsx';
import { Timeline, type Track } from './timeline/Timeline.tsx';
import { useKeyboard } from './useKeyboard.ts';
import { useStrip } from './useStrip.ts';
import { OPENING_VIEW } from './view/view.ts';
import './Player.css';

export interface PlayerProps<Role extends string> {
  /** The strip's URL. When it changes, the playhead, view and zoom stay. */
  src: string;
  /** The footage's panel has the role "source". */
  strip: StripLayout<Role>;
  labels: Record<Role, string>;
  /** The studio's player fills its parent. The critic's takes the height it needs, and hides keys and rates. */
  variant: 'studio' | 'critic';
  exposures?: Partial<Record<Role, Exposure>>;
  numbers?: Deck['numbers'];
  autoPlay?: boolean;
  onShow?: (showing: Showing<Role>) => void;
  /** Offers to save the current frame, in a file whose name starts with this. */
  saveAs?: string;
  /** The owner's own toolbar buttons. */
  actions?: ReactNode;
  shortcuts?: Shortcut[];
  layer?: Layer<Role>;
  track?: Track;
  ticks?: Deck['ticks'];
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
  const { ticks = [] } = props;
  const deck: Deck = { src, strip, labels, variant, exposures, numbers, shortcuts, ticks, ...controls };
  const reload = useStrip(deck);
  const showHelp = (): void => setHelping(true);
  useKeyboard(deck, root, showHelp);

  /** A clicked button does not keep the focus, or Space would press it again instead of playing. */
  function keepFocus(event: MouseEvent): void {
    if (!(event.target as Element).closest('.player-tool')) return;
    event.preventDefault();
    root.current?.focus({ preventScroll: true });
  }

  const actions = (
    <>
      {props.saveAs && <SaveTool deck={deck} baseName={props.saveAs} />}
      {props.actions}
    </>
  );
  const stage = (
    <Stage
      deck={deck}
      onShow={(shown) => props.onShow?.(shown as Showing<Role>)}
      onRetry={reload}
      layer={props.layer as Layer | undefined}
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
          <Transport deck={deck} />
        </>
      ) : (
        <>
          {stage}
          <CriticControls deck={deck} actions={actions} />
        </>
      )}
      {helping && <Help deck={deck} onClose={() => setHelping(false)} />}
    </section>
  );
}
