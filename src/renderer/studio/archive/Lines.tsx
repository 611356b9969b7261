import type { ReactElement } from 'react';
import './archive.css';

const MOST_SHOWN = 500;

export function Lines({ label, lines }: { label: string; lines: string[] }): ReactElement {
  const rest = lines.length - MOST_SHOWN;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must be in reach of the keyboard.
    <ul className="archive-list" aria-label={label} tabIndex={0}>
      {lines.slice(0, MOST_SHOWN).map((line) => (
        <li key={line}>
          <bdi>{line}</bdi>
        </li>
      ))}
      {rest > 0 && <li>And {rest.toLocaleString('en')} more, which the command line lists.</li>}
    </ul>
  );
}

export function FoldedLines({ label, lines }: { label: string; lines: string[] }): ReactElement | null {
  if (lines.length === 0) return null;
  return (
    <details className="more">
      <summary>
        {label} ({lines.length.toLocaleString('en')})
      </summary>
      <Lines label={label} lines={lines} />
    </details>
  );
}
