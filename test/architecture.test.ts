// Holds the source to the shape that docs/architecture.md describes.
import { existsSync, globSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { expect, it } from 'vitest';

const source = join(import.meta.dirname, '../src');

const files = globSync('**/*.{ts,tsx}', { cwd: source })
  .map((path) => path.replaceAll(sep, '/'))
  .filter((path) => !path.startsWith('common/formats/'))
  .map((path) => ({ path, text: readFileSync(join(source, path), 'utf8') }));

const imports = files.flatMap(({ path, text }) =>
  [...text.matchAll(/(?:^(?:(import type)|import|export) [^;'=]*?from |^import |import\()'([^']+)'/gm)].map(
    ([, typesOnly, name]) => ({
      file: path,
      name,
      target: name.startsWith('.') ? posix.join(posix.dirname(path), name) : null,
      isType: Boolean(typesOnly),
    }),
  ),
);

/** A folder of main, common, renderer or the studio, or a file that lies loose in one of them. */
const moduleOf = (path) =>
  /^(renderer\/studio|main|common|renderer)\/[^/]+|^preload/.exec(path)?.[0] as string;

const crossings = imports
  .filter(({ target }) => target && !/^(\.\.|common\/formats\/)|\.css$/.test(target))
  .map((each) => ({ ...each, from: moduleOf(each.file), to: moduleOf(each.target) }))
  .filter(({ from, to }) => from !== to);

const listed = (wrong) => wrong.map(({ file, name }) => `${file} imports ${name}`);

it('enters a module by its entry file only', () => {
  expect(crossings).not.toEqual([]);
  expect(listed(crossings.filter(({ target, to }) => ![to, `${to}/index.ts`].includes(target)))).toEqual([]);
  expect(listed(crossings.filter(({ target }) => !existsSync(join(source, target))))).toEqual([]);
});

it('has no circle between modules', () => {
  const needs = Map.groupBy(crossings, ({ from }) => from);
  const clear = new Set();
  const circles = new Set();
  const visit = (path) => {
    const last = path.at(-1);
    if (clear.has(last)) return;
    if (path.indexOf(last) < path.length - 1) return circles.add(path.slice(path.indexOf(last)).join(' → '));
    for (const { to } of needs.get(last) ?? []) visit([...path, to]);
    clear.add(last);
  };
  for (const name of needs.keys()) visit([name]);
  expect([...circles]).toEqual([]);
});

/** What each part may import besides itself. The first that fits applies. */
const MAY_IMPORT: [part: string, from: RegExp][] = [
  ['common', /^common\//],
  ['preload', /^common\//],
  ['main/vision', /^(common\/|main\/(system|media)$)/],
  ['main', /^(common|main)\//],
  ['renderer/ui', /^common\//],
  ['renderer/player', /^(common\/|renderer\/ui$)/],
  ['renderer/critic', /^(common\/|renderer\/(ui|player)$)/],
  ['renderer/studio', /^(common|renderer)\//],
];

it('keeps each part to the parts below it, and the pages to the types of the server', () => {
  const wrong = crossings.filter(({ file, to, isType }) => {
    if (file.startsWith('renderer/') && to === 'main/server') return !isType;
    return !MAY_IMPORT.find(([part]) => file.startsWith(`${part}/`))[1].test(to);
  });
  expect(listed(wrong)).toEqual([]);
});

it('exports no name twice', () => {
  const exported = files.flatMap(({ path, text }) =>
    [...text.matchAll(/^export (?:async )?(?:function\*?|const|class|interface|type) (\w+)/gm)].map(
      ([, name]) => `${name} ${path}`,
    ),
  );
  const byName = Map.groupBy(new Set(exported), (line) => line.split(' ')[0]);
  expect([...byName.values()].filter((places) => places.length > 1)).toEqual([]);
});

const CONFINED: [library: RegExp, to: RegExp][] = [
  [/^electron$/, /^(main\/desktop|preload)\//],
  [/^(hono(?!\/(html|client))|@hono\/|node:http$)/, /^main\/server\//],
  [/^fluent-ffmpeg$/, /^main\/media\/ffmpeg\/run\.ts$/],
  [/^node:/, /^main\//],
  [/^react/, /^renderer\//],
];

it.each(CONFINED)('uses %s only in %s', (library, place) => {
  const users = imports.filter(({ name }) => library.test(name)).map(({ file }) => file);
  expect(users).not.toEqual([]);
  expect(users.filter((file) => !place.test(file))).toEqual([]);
});
