// The Export menu. Each format is written into a folder that the user names.
import { basename, join } from 'node:path';
import { type Context, Hono } from 'hono';
import type { Exported } from '../../../common/api.ts';
import { suggestFolderName } from '../../../common/names.ts';
import type { Work } from '../../../common/work.ts';
import type { Lot } from '../../lots/lot.ts';
import { saveTests } from '../../measure/export.ts';
import type { Session } from '../session.ts';
import type { InLot } from './lot-context.ts';
import { readRequest, typedFolder } from './requests.ts';

interface Order {
  lot: Lot;
  /** Empty where the format is not of one take. */
  take: string;
  /** The path to write, less its extension: the folder, then the lot's name and the take's. */
  stem: string;
}

export function exportRoutes({ tasks }: Session): Hono<InLot> {
  const writing =
    (write: (order: Order, work: Work) => Promise<Exported>) =>
    (c: Context<InLot>): Response =>
      tasks.run(c, async (work) => {
        const { lot } = c.var;
        const { folder, take = '' } = await readRequest(c, 'export');
        const name = [basename(lot.path), suggestFolderName(take)].filter(Boolean).join('-');
        return write({ lot, take, stem: join(typedFolder(folder), name) }, work);
      });
  return new Hono<InLot>().post('/tests', writing(testsFile));
}

async function testsFile({ lot, take, stem }: Order, work: Work): Promise<Exported> {
  const path = `${stem}.tests.json`;
  await saveTests(lot, take, path, work);
  return { path, warnings: [] };
}
