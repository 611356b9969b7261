import { Search } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { type Command, CommandList, IconButton, useCommands } from '../../ui/index.ts';
import { api, navigate, type OpenFolder, queries } from '../client/index.ts';

const PLACES = {
  '/': 'all the lots',
  '/film': 'the film',
  '/film/dailies': 'dailies',
  '/film/notes': "the film's notes",
  '/screenings': 'screenings',
  '/bin': 'the bin',
  '/settings': 'settings',
};

/** The player offers its own, and a row of a list is not a command. */
const CONTROLS =
  '.page :is(button, a.button):not(:disabled, dialog *, .player *, main li *, .find-command, .menu-button)';

/** Opens the list of commands, and offers it the page's buttons and the places to go. */
export function FindCommand(): ReactElement {
  const [isOpen, setOpen] = useState(false);
  useCommands(() => [...pageCommands(), ...places()]);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const isChord = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === 'k';
      const isAsking = event.key === '?' && !(event.target as Element).matches(':read-write, select');
      if (!(isChord || isAsking) || event.defaultPrevented || document.querySelector('dialog[open]')) return;
      event.preventDefault();
      setOpen(true);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  return (
    <>
      <IconButton
        label="Find a command"
        className="button plain icon find-command"
        onClick={() => setOpen(true)}
      >
        <Search />
      </IconButton>
      {isOpen && <CommandList onClose={() => setOpen(false)} />}
    </>
  );
}

/** Read from the page itself, so that none is ever missing. A name that several controls share would be a guess. */
function pageCommands(): Command[] {
  const controls = [...document.querySelectorAll<HTMLElement>(CONTROLS)].filter(
    (control) => control.checkVisibility() || control.closest('.menu'),
  );
  return [...Map.groupBy(controls, nameOf)].flatMap(([does, [control, twin]]) =>
    does && !twin ? { does, run: () => control?.click() } : [],
  );
}

/** Its own words, without a hint or a count, after those of its menu. */
function nameOf(control: HTMLElement): string {
  const own = [...control.childNodes].filter(
    (node) => !(node instanceof Element && node.matches('small, .tag')),
  );
  const name =
    control.ariaLabel ??
    own
      .map((node) => node.textContent)
      .join('')
      .trim();
  const menu = control.closest('.menu')?.previousElementSibling?.textContent;
  return menu ? `${menu}: ${name}` : name;
}

function places(): Command[] {
  const lots = queries.getQueryData<OpenFolder>([api.folder.$path()])?.lots ?? [];
  return [...Object.entries(PLACES), ...lots.map(({ key, title }) => [`/lots/${key}`, title] as const)].map(
    ([path, name]) => ({ does: `Go to ${name}`, run: () => navigate(path) }),
  );
}
