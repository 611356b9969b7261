// The Export menu. Each format is written into a folder that the user names.
import { basename, dirname, join } from 'node:path';
import { type Context, Hono } from 'hono';
import { suggestFolderName } from '../../../common/names.ts';
import type { Exported, Work } from '../../../common/work.ts';
import { exportSheet, exportTimeline } from '../../exchange/index.ts';
import type { Lot } from '../../lots/index.ts';
import { saveTests } from '../../measure/index.ts';
import type { Session } from '../session.ts';
import type { InLot } from './lot-context.ts';
import { readRequest, typedFolder } from './requests.ts';

interface Order {
  lot: Lot;
  /** Empty where the format is not of one take. */
  take: string;
  /** The path to write, less its extension: the folder, then the lot's name and the take's. */
  stem: string;
  newest?: boolean;
}

export function exportRoutes({ tasks }: Session): Hono<InLot> {
  const writing =
    (write: (order: Order, work: Work) => Promise<Exported>) =>
    (c: Context<InLot>): Response =>
      tasks.run(c, async (work) => {
        const { lot } = c.var;
        const { folder, take = '', newest } = await readRequest(c, 'export');
        const name = [basename(lot.path), suggestFolderName(take)].filter(Boolean).join('-');
        return write({ lot, take, newest, stem: join(typedFolder(folder), name) }, work);
      });
  return new Hono<InLot>()
    .post('/xdts', writing(sheetFolder))
    .post('/otio', writing(takeReel))
    .post('/reel', writing(folderReel))
    .post('/tests', writing(testsFile));
}

/** Two sheets' layers often share names, so each has a folder. */
function sheetFolder({ lot, take, stem }: Order, work: Work): Promise<Exported> {
  return exportSheet(lot, take, join(stem, `${basename(stem)}.xdts`), work);
}

function takeReel({ lot, take, stem }: Order, work: Work): Promise<Exported> {
  return exportTimeline(lot.path, { takes: [take], within: lot.within }, `${stem}.otio`, work);
}

function folderReel({ lot, stem, newest }: Order, work: Work): Promise<Exported> {
  const { within = lot.path } = lot;
  return exportTimeline(within, { newest, within }, join(dirname(stem), `${basename(within)}.otio`), work);
}

async function testsFile({ lot, take, stem }: Order, work: Work): Promise<Exported> {
  const path = `${stem}.tests.json`;
  await saveTests(lot, take, path, work);
  return { path, warnings: [] };
}
