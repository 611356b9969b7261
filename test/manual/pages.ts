// The manual, as the tests read it.
import { globSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';

export const root = join(import.meta.dirname, '../..');
export const PAGES = globSync(['README.md', 'docs/**/*.md'], { cwd: root }).map((page) =>
  page.replaceAll(sep, '/'),
);

export const textOf = (page) => readFileSync(join(root, page), 'utf8');

export function blocksIn(page, language) {
  return [...textOf(page).matchAll(/^```(\w*)\n(.*?)^```/gms)].flatMap(([, kind, text]) =>
    kind === language ? text : [],
  );
}

export const commandsIn = (page) => blocksIn(page, 'sh').flatMap((block) => block.trim().split('\n'));
