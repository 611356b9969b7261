// The Export menu's report and spreadsheet, of one lot or of the whole open folder.
import { basename, join } from 'node:path';
import { type Context, Hono } from 'hono';
import type { Requests } from '../../../common/formats/requests.ts';
import type { Exported } from '../../../common/work.ts';
import { lotsAt } from '../../catalog/index.ts';
import { type LotLocation, saveCsv, saveReport } from '../../report/index.ts';
import type { Session } from '../session.ts';
import type { InLot } from './lot-context.ts';
import { readRequest, typedFolder } from './requests.ts';

type Order = Requests['export'] & { lots: LotLocation[]; stem: string };

export function reportRoutes({ tasks, workspace }: Session): Hono<InLot> {
  const readOrder = async (c: Context<InLot>): Promise<Order> => {
    const request = await readRequest(c, 'export');
    const subject = request.every_lot ? workspace.folder : c.var.lot.path;
    const lots = (await lotsAt([subject])).map(({ path }) => ({ path, within: workspace.folder }));
    return { ...request, lots, stem: join(typedFolder(request.folder), basename(subject)) };
  };
  return new Hono<InLot>()
    .post('/report', (c) =>
      tasks.run(c, async (work): Promise<Exported> => {
        const { lots, stem, as_folder } = await readOrder(c);
        const path = as_folder ? `${stem}-report` : `${stem}-report.html`;
        return { path, ...(await saveReport(lots, path, work)) };
      }),
    )
    .post('/csv', (c) =>
      tasks.run(c, async (work): Promise<Exported> => {
        const order = await readOrder(c);
        const path = `${order.stem}-${order.table ?? 'verdicts-and-tests'}.csv`;
        return { path, ...(await saveCsv(order.lots, path, order, work)) };
      }),
    );
}
