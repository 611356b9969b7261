import { SlidersHorizontal, Undo2 } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { viewNormally } from '../commands.ts';
import { type Deck, useField } from '../deck.ts';
import { Scrubber } from '../timeline/Scrubber.tsx';
import { PlayTools, SoundTool, SpeedTools } from './PlayTools.tsx';
import { Tool } from './Tool.tsx';
import { ModeOptions, ModeTools, ZoomTools } from './ViewTools.tsx';

/** Play, step and a scrubber. The other ways to look are folded away. */
export function CriticControls({ deck, actions }: { deck: Deck; actions: ReactNode }): ReactElement {
  const [unfolded, setUnfolded] = useState(false);
  return (
    <div className="player-dock">
      <div className="player-bar">
        <PlayTools deck={deck} />
        <Scrubber deck={deck} />
        <SoundTool deck={deck} />
        {actions}
        <button
          type="button"
          className="button plain player-tool player-more"
          aria-label="More views"
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        >
          <SlidersHorizontal />
          <span>More views</span>
        </button>
      </div>
      {unfolded && (
        <div className="player-bar player-folded">
          <ModeTools deck={deck} />
          <ModeOptions deck={deck} />
          <SpeedTools deck={deck} />
          <ZoomTools deck={deck} />
        </div>
      )}
      <WayBack deck={deck} />
    </div>
  );
}

/** A stray pinch or key must not leave a critic in a view that does not count as watching. */
function WayBack({ deck }: { deck: Deck }): ReactElement | null {
  const { playback, view } = deck;
  const mode = useField(view, 'mode');
  const { scale } = useField(view, 'zoom');
  const mirrored = useField(view, 'mirrored');
  const speed = useField(playback, 'speed');
  if (!mode && scale === 1 && !mirrored && speed === 1) return null;
  return (
    <div className="player-bar player-folded player-way-back">
      <Tool label="Back to normal viewing" icon={Undo2} worded onClick={() => viewNormally(deck)} />
    </div>
  );
}
