// The one searchable list of what can be done here. Each part of the page offers its own commands.
import { type KeyboardEvent, type ReactElement, useEffect, useId, useRef, useState } from 'react';
import { Dialog } from './Dialog.tsx';
import { InputField } from './Field.tsx';
import './controls.css';

export interface Command {
  does: string;
  /** The keys that do it without the list. */
  keys?: string[];
  run: () => void;
}

const MOST_SHOWN = 100;

const sources = new Set<() => Command[]>();

/** Offers commands for as long as the caller is on the page. They are asked for when the list opens. */
export function useCommands(offer: () => Command[]): void {
  const latest = useRef(offer);
  useEffect(() => {
    latest.current = offer;
  });
  useEffect(() => {
    const ask = (): Command[] => latest.current();
    sources.add(ask);
    return () => void sources.delete(ask);
  }, []);
}

export function CommandList({ onClose }: { onClose: () => void }): ReactElement {
  const [all] = useState(() =>
    [...sources].flatMap((ask) => ask()).sort((a, b) => Number(!a.keys) - Number(!b.keys)),
  );
  const [{ query, chosen }, setSearch] = useState({ query: '', chosen: 0 });
  const id = useId();
  const found = matching(all, query).slice(0, MOST_SHOWN);
  const run = (command: Command | undefined): void => {
    if (!command) return;
    // Closing gives the focus back, which the command may then move.
    document.getElementById(id)?.closest('dialog')?.close();
    onClose();
    command.run();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (step === 0) run(found[chosen]);
    else mark((chosen + step + found.length) % found.length || 0);
  };
  const mark = (next: number): void => {
    setSearch({ query, chosen: next });
    document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' });
  };
  return (
    <Dialog title="Commands and keys" onClose={onClose}>
      <InputField
        label="Find a command, a page or a key"
        hint={found.length > 0 ? 'Enter does the one that is marked' : 'Nothing here does that'}
        role="combobox"
        aria-expanded
        aria-controls={id}
        aria-activedescendant={found[chosen] && `${id}-${chosen}`}
        value={query}
        onChange={({ target }) => setSearch({ query: target.value, chosen: 0 })}
        onKeyDown={onKeyDown}
      />
      <div id={id} className="commands" role="listbox" aria-label="Commands">
        {found.map((command, at) => (
          <button
            key={all.indexOf(command)}
            id={`${id}-${at}`}
            type="button"
            role="option"
            tabIndex={at === chosen ? 0 : -1}
            aria-selected={at === chosen}
            onClick={() => run(command)}
          >
            <bdi>{command.does}</bdi>
            {command.keys?.map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </button>
        ))}
      </div>
    </Dialog>
  );
}

/** The command of that key first, then those that begin with the words, hold them in order, or hold them at all. */
function matching(all: Command[], query: string): Command[] {
  const wanted = query.trim().toLowerCase();
  const tests = [
    ({ keys }: Command) => keys?.some((key) => key.toLowerCase() === wanted),
    ({ does }: Command) => does.toLowerCase().startsWith(wanted),
    ({ does }: Command) => does.toLowerCase().includes(wanted),
    ({ does }: Command) => wanted.split(/\s+/).every((word) => does.toLowerCase().includes(word)),
  ];
  return [...new Set(tests.flatMap((test) => all.filter(test)))];
}
