import type { ReactElement } from 'react';
import { Dialog } from '../../ui/Dialog.tsx';
import type { Deck } from '../deck.ts';
import { shortcutsFor } from '../shortcuts.ts';

export function Help({ deck, onClose }: { deck: Deck; onClose: () => void }): ReactElement {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl className="player-help">
        {shortcutsFor(deck).map(({ does, keys }) => (
          <div key={does}>
            <dt>
              {Object.keys(keys).map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
