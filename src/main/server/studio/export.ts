// The Export menu. Each format is written into a folder that the user names.
import { basename, join } from 'node:path';
import { type Context, Hono } from 'hono';
import type { Requests } from '../../../common/formats/requests.ts';
import { suggestFolderName } from '../../../common/names.ts';
import type { Exported, Work } from '../../../common/work.ts';
import { lotsAt } from '../../catalog/index.ts';
import { deliverFilm, exportSheet, exportTimeline } from '../../exchange/index.ts';
import type { Lot } from '../../lots/index.ts';
import { saveTests } from '../../measure/index.ts';
import { type LotLocation, saveCsv, saveReport } from '../../report/index.ts';
import { body, job, type StudioEnv, typedFolder } from './route.ts';

type Order = Requests['export'] & {
  lot: Lot;
  /** Empty where the format is not of one take. */
  take: string;
  /** The open folder. */
  within: string;
  /** That folder or the lot, whichever is exported. */
  subject: string;
  /** The path to write, less its extension: the folder, then the subject's name and the take's. */
  stem: string;
};

const FORMATS: Record<Order['format'], (order: Order, work: Work) => Promise<Exported>> = {
  // Two sheets' layers often share names, so each has a folder.
  xdts: ({ lot, take, stem }, work) => exportSheet(lot, take, join(stem, `${basename(stem)}.xdts`), work),
  otio: ({ lot, take, stem, within }, work) =>
    exportTimeline(lot.path, { takes: [take], within }, `${stem}.otio`, work),
  tests: async ({ lot, take, stem }, work) => {
    const path = `${stem}.tests.json`;
    await saveTests(lot, take, path, work);
    return { path, warnings: [] };
  },
  report: async (order, work) => {
    const path = `${order.stem}-report${order.as_folder ? '' : '.html'}`;
    return { path, ...(await saveReport(await lotsOf(order), path, work)) };
  },
  csv: async (order, work) => {
    const path = `${order.stem}-${order.table ?? 'verdicts-and-tests'}.csv`;
    return { path, ...(await saveCsv(await lotsOf(order), path, order, work)) };
  },
};

export const exportRoutes = new Hono<StudioEnv>()
  .post('/lots/:lot/export', body('export'), (c) => {
    const order = orderOf(c, c.req.valid('json'));
    return job(c, (work) => FORMATS[order.format](order, work), {
      label: 'Exporting',
      subject: basename(order.subject),
      touches: 'nothing',
    });
  })
  .post('/deliver', body('deliver'), (c) => {
    const { folder, burn_in, semicolons } = c.req.valid('json');
    const [film, output] = [c.var.folder.path, typedFolder(folder)];
    const request = { burnIn: burn_in, semicolons, within: film };
    return job(c, (work) => deliverFilm(film, output, request, work), {
      label: 'Delivering',
      touches: 'nothing',
    });
  });

function orderOf(c: Context<StudioEnv>, { take = '', ...request }: Requests['export']): Order {
  const { lot, folder } = c.var;
  const subject = request.every_lot ? folder.path : lot.path;
  const name = [request.every_lot ? c.var.workspace.name : basename(lot.path), suggestFolderName(take)]
    .filter(Boolean)
    .join('-');
  const stem = join(typedFolder(request.folder), name);
  return { ...request, lot, take, within: folder.path, subject, stem };
}

async function lotsOf({ subject, within }: Order): Promise<LotLocation[]> {
  return (await lotsAt([subject])).map(({ path }) => ({ path, within }));
}
