// Adding real doodles and a classifier, which serve every lot.
import { Hono } from 'hono';
import { addModel, addReferences, parseAddress } from '../../doodles/index.ts';
import type { Session } from '../session.ts';
import { readRequest, typedFolder } from './requests.ts';

export function doodleRoutes({ tasks, uploads }: Session): Hono {
  return new Hono()
    .post('/references', (c) =>
      tasks.run(c, async (work) => {
        const { category, file, address } = await readRequest(c, 'references');
        return uploads.use({ file }, (paths) =>
          addReferences({ category, source: paths.file ?? typedAddress(address) }, work),
        );
      }),
    )
    .post('/models', (c) =>
      tasks.run(c, async (work) => {
        const { folder, address } = await readRequest(c, 'model');
        return addModel({ source: folder === undefined ? typedAddress(address) : typedFolder(folder) }, work);
      }),
    );
}

/** The page shows the address that will be asked, so none is assumed here. */
function typedAddress(text: string = ''): string {
  return parseAddress(text).href;
}
