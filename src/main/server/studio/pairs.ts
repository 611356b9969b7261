// The Learn page's pairs, of the whole open folder.
import { basename, join } from 'node:path';
import { Hono } from 'hono';
import { exportPairs, previewPairs } from '../../learn/index.ts';
import type { Session } from '../session.ts';
import { readRequest, typedFolder } from './requests.ts';

export function pairRoutes({ tasks, workspace }: Session): Hono {
  return new Hono().post('/pairs', (c) =>
    tasks.run(c, async (work) => {
      const { folder, seed, held_out_percent: heldOutPercent } = await readRequest(c, 'pairs');
      const choice = { seed, heldOutPercent };
      if (folder === undefined) return previewPairs(workspace.folder, choice, work);
      const output = join(typedFolder(folder), `${basename(workspace.folder)}-pairs`);
      return exportPairs(workspace.folder, output, choice, work);
    }),
  );
}
