import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { folderInArguments, folderInHandover, withMacPrograms } from '../../src/main/desktop/launch.ts';

test.each([
  [['electron', '.'], false, null],
  [['electron', '--no-sandbox', '.', 'my lots'], false, resolve('my lots')],
  [['Sweatbox'], true, null],
  [['Sweatbox', '-psn_0_1'], true, null],
  [['Sweatbox', '--lang=fr', 'lots'], true, resolve('lots')],
])('%j (packaged: %s) asks for %s', (argv, isPackaged, folder) => {
  expect(folderInArguments(argv, isPackaged)).toBe(folder);
});

test('a handover gives a folder only as text', () => {
  const handovers = [{ folder: 'lots' }, { folder: null }, { folder: 3 }, null, undefined];
  expect(handovers.map(folderInHandover)).toEqual(['lots', null, null, null, null]);
});

test("an app started from Finder also looks in Homebrew's folders, after its own", () => {
  expect(withMacPrograms('/usr/bin:/usr/local/bin')).toBe(
    '/usr/bin:/usr/local/bin:/opt/homebrew/bin:/opt/local/bin',
  );
});

test('packaging needs no Electron in node_modules, which is there only after a first start', () => {
  expect(readFileSync('electron-builder.yml', 'utf8')).not.toContain('node_modules/electron/');
});
