import { Keyboard } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Deck } from '../deck.ts';
import { Tool } from './Tool.tsx';
import { ModeOptions, ModeTools, OnionTool, ZoomTools } from './ViewTools.tsx';

interface ToolbarProps {
  deck: Deck;
  actions: ReactNode;
  onHelp: () => void;
}

export function Toolbar({ deck, actions, onHelp }: ToolbarProps): ReactElement {
  return (
    <div className="player-bar">
      <ModeTools deck={deck} />
      <ModeOptions deck={deck} />
      <span className="player-spacer" />
      <OnionTool deck={deck} />
      <ZoomTools deck={deck} />
      <div className="player-group">
        {actions}
        <Tool label="Keyboard shortcuts" icon={Keyboard} shortcut="?" onClick={onHelp} />
      </div>
    </div>
  );
}
