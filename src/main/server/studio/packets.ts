import { basename, join } from 'node:path';
import { Hono } from 'hono';
import type { Lot } from '../../lots/index.ts';
import { importVerdicts, type ReturnedFile, writeSeatPacket } from '../../packets/index.ts';
import { placesOf, requireVacancy } from '../../seats/index.ts';
import { readSmallFile } from '../../system/index.ts';
import type { Session } from '../session.ts';
import { readRequest, typedFolder } from './requests.ts';

export function packetRoutes({ tasks, uploads, workspace }: Session): Hono {
  return new Hono()
    .post('/lots/:lot/rounds/:round/packet', (c) => {
      const { lot: key, round } = c.req.param();
      return tasks.run(c, async (work) => {
        const lot = await workspace.lot(key);
        const { folder, form, model, seat = await nextFreeSeat(lot, round) } = await readRequest(c, 'packet');
        // The lot's name could tell a critic what they are meant to see.
        const output = join(typedFolder(folder), `review-${round}-${seat}${form === 'page' ? '.html' : ''}`);
        return writeSeatPacket(lot, { round, seat, output, model }, work);
      });
    })
    .post('/verdicts', (c) =>
      tasks.run(c, async (work) => {
        const files: ReturnedFile[] = [];
        for (const batch of (await readRequest(c, 'verdicts')).batches) {
          await uploads.use({ path: batch }, async ({ path }) =>
            files.push({ name: basename(path), bytes: await readSmallFile(path) }),
          );
        }
        return importVerdicts(files, (round) => workspace.lotOfRound(round), work);
      }),
    );
}

async function nextFreeSeat(lot: Lot, round: string): Promise<string> {
  return (await requireVacancy(await placesOf(lot, round))).seat;
}
