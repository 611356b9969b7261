import { Hono } from 'hono';
import { anchorLedger, recordFile, recoverLedger } from '../../ledger/index.ts';
import { acceptLedger, extendHistory, ledgerFile, lotFile } from '../../lots/index.ts';
import type { Session } from '../session.ts';
import type { InLot } from './lot-context.ts';
import { readRequest } from './requests.ts';

export function ledgerRoutes({ tasks, uploads }: Session): Hono<InLot> {
  return new Hono<InLot>()
    .get('/anchor', async (c) => c.json(await anchorLedger(await lotFile(c.var.lot, ledgerFile(c.var.lot)))))
    .post('/record', (c) =>
      tasks.run(c, async () =>
        uploads.use(await readRequest(c, 'entry'), ({ input }) =>
          extendHistory(c.var.lot, (ledger) => recordFile(ledger, input)),
        ),
      ),
    )
    .post('/recover', (c) =>
      tasks.run(c, async () => recoverLedger(await lotFile(c.var.lot, ledgerFile(c.var.lot)))),
    )
    .post('/accept', (c) => tasks.run(c, () => acceptLedger(c.var.lot)));
}
