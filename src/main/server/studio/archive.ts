import { basename } from 'node:path';
import { Hono } from 'hono';
import { describeSigner } from '../../../common/archive.ts';
import { createBag, restoreBag, verifyBag } from '../../archive/index.ts';
import { findAllLots, findLots, lotKey } from '../../catalog/index.ts';
import { body, job, type StudioEnv, typedFolder } from './route.ts';

export const archiveRoutes = new Hono<StudioEnv>()
  .basePath('/archive')
  .post('/create', body('archive'), async (c) => {
    const { lots, output, as_is } = c.req.valid('json');
    const { folder } = c.var;
    const opened = await Promise.all([...new Set(lots)].map((key) => folder.lot(key)));
    const shown = await findLots(folder.path);
    const isOfFolder = opened.length > 1 || shown.length === 1;
    // An archive of the whole folder holds the lots that are hidden for their record too.
    if (shown.every((path) => opened.some((lot) => lot.path === path)))
      for (const path of await findAllLots(folder.path))
        if (!opened.some((lot) => lot.path === path)) opened.push(await folder.lot(lotKey(path)));
    const options = { asIs: as_is, from: isOfFolder ? [folder.path] : [] };
    return job(c, (work) => createBag(opened, typedFolder(output), options, work), {
      label: 'Archiving',
      subject: basename(output),
      touches: 'nothing',
      describe: ({ path, warnings, public_key }) => ({
        text: `Keep this key somewhere else. It shows who made the archive: ${public_key}`,
        path,
        warnings,
      }),
    });
  })
  .post('/verify', body('bag'), (c) => {
    const { bag, key } = c.req.valid('json');
    return job(c, (work) => verifyBag(typedFolder(bag), { key }, work), {
      label: 'Verifying an archive',
      subject: basename(bag),
      touches: 'nothing',
      describe: (check) => ({
        text: check.ok ? `The archive is sound. ${describeSigner(check)}` : undefined,
        path: check.path,
        warnings: check.warnings,
        problems: check.problems.map(({ message }) => message),
      }),
    });
  })
  .post('/restore', body('restoration'), (c) => {
    const { bag, output, ...request } = c.req.valid('json');
    return job(c, (work) => restoreBag(typedFolder(bag), typedFolder(output), request, work), {
      label: 'Restoring from an archive',
      subject: basename(bag),
      touches: 'folder',
    });
  });
