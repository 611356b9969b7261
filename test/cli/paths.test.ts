import { expect, test } from 'vitest';
import { sweatbox } from '../support/cli.ts';
import { saved } from '../support/masks.ts';

test.each([
  [['serve'], 'walk.mp4', 'is a file. Give a lot'],
  [['lot', 'list'], 'season.zip', 'is a zip. Open it in the studio'],
  [['lot', 'check'], 'season.zip', 'is a zip. Open it in the studio'],
  [['export', 'csv', '-o', 'never.csv'], 'season.zip', 'is a zip. Open it in the studio'],
])('%j on %s says that it wants a folder', async (command, name, words) => {
  const path = saved(name, 'bytes');
  expect(await sweatbox([...command, path])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`${path} ${words}`),
  });
});
