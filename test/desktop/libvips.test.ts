// The built shell, with the system's GLib loaded first, as it is in Electron on Linux.
import { spawn } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lotKey } from '../../src/main/catalog/lot-view.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { ITEM_FILE } from '../../src/main/lots/lot.ts';
import { scratch } from '../support/scratch.ts';
import { studioOf } from '../support/studio.ts';

const root = join(import.meta.dirname, '../..');

test.runIf(process.platform === 'linux')("sharp keeps clear of the system's GLib", async () => {
  const { path } = (await createLot(join(scratch(), 'walk'), {})).lot;
  const item = JSON.parse(readFileSync(join(path, ITEM_FILE), 'utf8'));
  writeFileSync(join(path, ITEM_FILE), JSON.stringify({ ...item, cover: 'cover.png' }));
  copyFileSync(join(root, 'assets/icon.png'), join(path, 'cover.png'));

  const env = { ...process.env, SWEATBOX_HOME: scratch(), LD_PRELOAD: 'libgobject-2.0.so.0' };
  const args = [join(import.meta.dirname, 'run-packed.ts'), root, path];
  const studio = await studioOf(spawn(process.execPath, args, { env }));
  const cover = await fetch(`${studio.url}api/lots/${lotKey(path)}/cover`).finally(studio.stop);
  expect([cover.status, studio.log()]).toEqual([200, '']);
});
