// Holds the source to the layers that docs/architecture.md describes.
import { globSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { expect, it } from 'vitest';

const source = join(import.meta.dirname, '../src');

/** Lowest first. Each imports only from itself, from those before it, and from common/. */
const MAIN = [
  'system ledger media lots measure review',
  'catalog exchange demo report archive screening learn doctor product.ts server',
]
  .flatMap((line) => line.split(' '))
  .map((name) => `main/${name}`);

const MAY_IMPORT = new Map([
  ['common', []],
  ...MAIN.map((layer, index) => [layer, MAIN.slice(0, index)] as const),
  ['main/cli', MAIN],
  ['main/desktop', MAIN],
  ['preload', []],
  ['renderer/ui', []],
  ['renderer/player', ['renderer/ui']],
  ['renderer/critic', ['renderer/ui', 'renderer/player']],
  ['renderer/studio', ['renderer/ui', 'renderer/player', 'renderer/critic']],
]);

/** The files that reach upward, and to where. */
const EXCEPTIONS = new Map([
  // What goes into a lot for good is checked first: masks against the footage, marks against the new timing.
  ['main/lots/source/open-masks.ts', 'main/measure'],
  ['main/lots/takes/retime.ts', 'main/measure'],
  // Some tests are of the critic's page and of verdicts, while closing a round runs tests.
  ['main/measure/parts/page.ts', 'main/review'],
  ['main/measure/parts/verdicts.ts', 'main/review'],
]);

const CONFINED: [library: RegExp, to: RegExp][] = [
  [/^electron$/, /^(main\/desktop|preload)\//],
  [/^(hono(?!\/html)|@hono\/|node:http$)/, /^main\/server\//],
  [/^fluent-ffmpeg$/, /^main\/media\/ffmpeg\/run\.ts$/],
  [/^node:/, /^main\//],
  [/^react/, /^renderer\//],
];

const imports = globSync('**/*.{ts,tsx}', { cwd: source }).flatMap((path) =>
  [...readFileSync(join(source, path), 'utf8').matchAll(/(?:from |import |import\()'([^']+)'/g)].map(
    ([, name]) => ({ file: path.replaceAll(sep, '/'), name }),
  ),
);

const layerOf = (file) => [...MAY_IMPORT.keys()].find((layer) => `${file}/`.startsWith(`${layer}/`));

it('imports from no higher layer, but for the listed exceptions', () => {
  const upward = imports.flatMap(({ file, name }) => {
    const target = posix.join(posix.dirname(file), name);
    if (!name.startsWith('.') || target.startsWith('..')) return [];
    const [from, to] = [layerOf(file), layerOf(target)];
    return [from, 'common', ...MAY_IMPORT.get(from)].includes(to) ? [] : [[file, to] as const];
  });
  expect(new Set(upward.map(String))).toEqual(new Set([...EXCEPTIONS].map(String)));
});

it.each(CONFINED)('uses %s only in %s', (library, place) => {
  const users = imports.filter(({ name }) => library.test(name)).map(({ file }) => file);
  expect(users).not.toEqual([]);
  expect(users.filter((file) => !place.test(file))).toEqual([]);
});
