// What the pages and the server have agreed on: the types of the routes, and what a change touches.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { QueryObserver } from '@tanstack/react-query';
import { expect, onTestFinished, test, vi } from 'vitest';
import { lotKey } from '../../src/main/catalog/index.ts';
import { startStudio } from '../../src/main/server/index.ts';
import { smallLot } from '../support/lots.ts';
import { scratch } from '../support/scratch.ts';

const root = join(import.meta.dirname, '../..');

const tsc = (project) =>
  spawnSync(process.execPath, [join(root, 'node_modules/typescript/bin/tsc'), '-p', project], {
    cwd: root,
    encoding: 'utf8',
  }).stdout;

/** Checks these lines as a file of one part of the source, and gives the code of each line's error. */
function errorsIn(part, lines, settings) {
  mkdirSync(join(root, '.types'), { recursive: true });
  const folder = mkdtempSync(join(root, '.types/mistakes-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const project = {
    extends: `../../src/${part}/tsconfig.json`,
    files: ['lines.ts'],
    include: [],
    ...settings,
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(project));
  writeFileSync(join(folder, 'lines.ts'), lines.join('\n'));
  const said = tsc(folder);
  return lines.map(
    (_, at) => new RegExp(`lines\\.ts\\(${at + 1},\\d+\\): error (TS\\d+)`).exec(said)?.[1] ?? null,
  );
}

test('a wrong route, input, result or worker fails the type check, and the right one passes @long', () => {
  // The pages are checked against the declarations that this writes.
  expect(tsc('src/main')).toBe('');
  const param = "{ lot: 'x' }";
  const page = [
    [null, "import { follow, lotApi } from '../../src/renderer/studio/client/index.ts';"],
    [null, "import { replyTo, screenApi } from '../../src/renderer/critic/server.ts';"],
    [null, `const check = await follow(lotApi.check.$post({ param: ${param} }));`],
    ['TS2551', `lotApi.chek.$post({ param: ${param} });`],
    ['TS2339', `lotApi.check.$get({ param: ${param} });`],
    [null, 'check.problems satisfies { message: string }[];'],
    ['TS2322', 'export const problems: string[] = check.problems;'],
    [null, `lotApi.source.reject.$post({ param: ${param}, json: { reason: 'Blurred' } });`],
    ['TS2322', `lotApi.source.reject.$post({ param: ${param}, json: { reason: 3 } });`],
    [null, 'const desk = await replyTo(screenApi.desk.$get());'],
    ['TS2339', 'screenApi.desc.$get();'],
    ['TS2322', "export const isDone: string = 'error' in desk ? '' : desk.is_done;"],
  ];
  const main = [
    [null, "import { runInWorker } from '../../src/main/system/index.ts';"],
    [null, "runInWorker('trace', {} as never);"],
    ['TS2345', "runInWorker('trcae', {} as never);"],
  ];
  const alone = { compilerOptions: { composite: false, emitDeclarationOnly: false, noEmit: true } };
  for (const [part, cases, settings] of [
    ['renderer', page, { references: [{ path: '../../src/main' }] }],
    ['main', main, alone],
  ]) {
    const lines = cases.map(([, line]) => line);
    expect(errorsIn(part, lines, settings).map((code, at) => [code, lines[at]])).toEqual(cases);
  }
});

test('a change has the page ask again for what it touches, and for nothing else', async () => {
  const folder = scratch();
  const [lot, other] = [
    lotKey((await smallLot({ folder, source: false })).path),
    lotKey((await smallLot({ folder, source: false, name: 'run' })).path),
  ];
  const studio = await startStudio({ folder });
  onTestFinished(() => studio.close());
  vi.stubGlobal('location', new URL(studio.url));
  const { api, follow, lotApi, queries, queryOf } = await import(
    '../../src/renderer/studio/client/server.ts'
  );

  const shown = {
    lot: queryOf(lotApi, { param: { lot } }),
    marks: queryOf(lotApi['critic-marks'], { param: { lot } }),
    'other lot': queryOf(lotApi, { param: { lot: other } }),
    folder: queryOf(api.folder, { query: {} }),
    screenings: queryOf(api.screenings, {}),
    sharing: queryOf(api.sharing, {}),
  };
  const asked = [];
  for (const [name, { queryKey, queryFn }] of Object.entries(shown)) {
    const counted = (context) => asked.push(name) && queryFn(context);
    const observer = new QueryObserver(queries, { queryKey, queryFn: counted });
    onTestFinished(observer.subscribe(() => {}));
    await observer.refetch({ throwOnError: true });
  }
  const askedAfter = async (change) => {
    asked.length = 0;
    await follow(change);
    return asked.toSorted();
  };

  const param = { lot };
  expect(await askedAfter(lotApi.check.$post({ param }))).toEqual([]);
  expect(await askedAfter(lotApi.keys.$post({ param, json: { take: 'new', keys: [0, 2] } }))).toEqual([
    'lot',
  ]);
  expect(queries.getQueryData(shown.lot.queryKey).takes.at(-1).sheet.keys).toEqual([0, 2]);
  expect(await askedAfter(lotApi.ledger.accept.$post({ param }))).toEqual(['folder', 'lot', 'marks']);
  expect(await askedAfter(api.sharing.stop.$post())).toEqual(['sharing']);
});
