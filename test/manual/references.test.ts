// Whatever the manual names is there, and no command goes without an example.
import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { PICTURES } from '../../scripts/pictures/pictures.ts';
import { createProgram } from '../../src/main/cli/program.ts';
import { commandsIn, PAGES, root, textOf } from './pages.ts';

const proseOf = (page) => textOf(page).replace(/^```.*?^```/gms, '');
const everywhere = (pattern) =>
  PAGES.flatMap((page) => [...proseOf(page).matchAll(pattern)].map(([, text]) => ({ page, text })));

const commandsUnder = (command, above = []) =>
  command.commands.flatMap((each) =>
    each.commands.length > 0
      ? commandsUnder(each, [...above, each.name()])
      : { name: [...above, each.name()].join(' '), flags: each.options.map(({ long }) => long) },
  );
const COMMANDS = commandsUnder(createProgram());

function anchorsIn(page) {
  const headings = [...proseOf(page).matchAll(/^#+ (.*)/gm)];
  return headings.map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test('every link leads to a file and a heading, and every page is in the README or the index', () => {
  const links = everywhere(/\]\((?!https?:)([^)]+)\)/g).map(({ page, text }) => {
    const [path, anchor] = text.split('#');
    return { page, anchor, target: path ? posix.join(posix.dirname(page), path) : page };
  });
  const isSound = ({ target, anchor }) =>
    existsSync(join(root, target)) && (!anchor || anchorsIn(target).includes(anchor));
  expect(links.filter((link) => !isSound(link))).toEqual([]);
  const listed = links.filter(({ page }) => page.endsWith('README.md')).map(({ target }) => target);
  expect(PAGES.filter((page) => page !== 'README.md' && !listed.includes(page))).toEqual([]);
});

test('the pictures that are shown, and those that are kept, are those that the script takes', () => {
  const taken = Object.keys(PICTURES).map((name) => `${name}.png`);
  const shown = everywhere(/!\[[^\]]*\]\(([^)]+)\)/g).map(({ text }) => posix.basename(text));
  expect(new Set(shown)).toEqual(new Set(taken));
  expect(new Set(readdirSync(join(root, 'docs/pictures')))).toEqual(new Set(taken));
  expect(everywhere(/!\[\s*\]\(([^)]+)\)/g), 'pictures with no alt text').toEqual([]);
});

test('every path into the source, and every npm script, exists', () => {
  const paths = everywhere(/`((?:src|test|scripts|bench|\.github|\.ci)\/[^`*A-Z]*)`/g);
  expect(paths.filter(({ text }) => !existsSync(join(root, text)))).toEqual([]);
  expect(everywhere(/`npm run ([\w:]+)/g).filter(({ text }) => !manifest.scripts[text])).toEqual([]);
});

test('every flag in the prose is one that its command takes', () => {
  const unknown = everywhere(/`([^`\n]+)`/g).filter(({ text }) => {
    const words = `${text.replace(/^sweatbox /, '')} `;
    const owners = COMMANDS.filter(({ name }) => words.startsWith('--') || words.startsWith(`${name} `));
    const known = ['--help', ...owners.flatMap(({ flags }) => flags)];
    return owners.length > 0 && (words.match(/--[a-z][\w-]*/g) ?? []).some((flag) => !known.includes(flag));
  });
  expect(unknown).toEqual([]);
});

test('every command has an example that is run', () => {
  const typed = PAGES.flatMap(commandsIn).map((line) => `${line} `);
  const unshown = COMMANDS.filter(({ name }) => !typed.some((line) => line.includes(`sweatbox ${name} `)));
  expect(unshown.map(({ name }) => name)).toEqual([]);
});
