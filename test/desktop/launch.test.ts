import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { folderInArguments, folderInHandover } from '../../src/main/desktop/launch.ts';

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
