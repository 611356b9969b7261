import { Hono } from 'hono';
import { improve } from '../../learn/index.ts';
import type { Session } from '../session.ts';
import { readRequest } from './requests.ts';

export function improveRoutes({ workspace, tasks }: Session): Hono {
  return new Hono()
    .post('/', (c) => tasks.run(c, (work) => improve(workspace.folder, undefined, work)))
    .post('/move', (c) =>
      tasks.run(c, async (work) => improve(workspace.folder, await readRequest(c, 'improvement'), work)),
    );
}
