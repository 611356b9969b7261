import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { Server } from 'node:http';
import type { Hono } from 'hono';
import type { ShareOptions } from '../../common/formats/settings.ts';
import type { Progress, Work } from '../../common/work.ts';
import { Measurer } from '../measure/index.ts';
import {
  homePath,
  messageOrThrow,
  replaceFile,
  requireHome,
  unlessMissing,
  unlessRefused,
} from '../system/index.ts';
import { createApp } from './app.ts';
import { Handover } from './handover.ts';
import { Jobs } from './jobs.ts';
import { LOOPBACK, listen, portOf } from './listen.ts';
import { Sharing } from './sharing.ts';
import { Uploads } from './uploads.ts';
import { Workspace } from './workspace.ts';
import { Writes } from './writes.ts';

interface StudioOptions {
  /** Null for the last folder, or the demo. */
  folder: string | null;
  /** Unless given, the last one or else any that is free. */
  port?: number;
  /** Follows the oldest job, and gets null when every job has ended. */
  onProgress?: (progress: Progress | null) => void;
  /** Called when another folder has been opened, by whatever means. */
  onOpened?: () => void;
}

export interface Studio {
  /** The studio's page, with the token that opens it. */
  url: string;
  origin: string;
  folder: () => string;
  /** The folder, or the zip that it was unpacked from. */
  shownPath: () => string;
  /** Null for the demo. */
  openFolder: (path: string | null, work?: Work) => Promise<void>;
  isHandedOver: () => boolean;
  /** Lets other machines reach invitations' links, and resolves to what those links start with. */
  share: (options: ShareOptions) => Promise<string>;
  /** Stops every job, and resolves once they have cleaned up and every other write has ended. */
  close: () => Promise<void>;
}

export async function startStudio(options: StudioOptions, work?: Work): Promise<Studio> {
  const { folder, port, onProgress = () => {}, onOpened = () => {} } = options;
  requireHome();
  const workspace = (await Workspace.open(folder, work)).on('opened', onOpened);
  const token = randomBytes(24).toString('hex');
  const [writes, measurer] = [new Writes(), new Measurer()];
  const uploads = await Uploads.start();
  const [sharing, handover] = [new Sharing(workspace, writes), new Handover(workspace)];
  // A label can name a take, and the desktop app shows it to whoever closes the window.
  const jobs = new Jobs((progress) =>
    onProgress(progress && handover.isOn ? { ...progress, label: 'Working' } : progress),
  );
  const session = {
    workspace,
    jobs,
    writes,
    measurer,
    uploads,
    sharing,
    handover,
    strips: new Map(),
    streams: new Map(),
  };
  const server = await listenAsBefore(createApp(token, session), port);
  const origin = `http://${LOOPBACK}:${portOf(server)}`;
  return {
    url: `${origin}/studio/${token}/`,
    origin,
    folder: () => workspace.folder,
    shownPath: () => workspace.shownPath,
    openFolder: async (path, opening) => {
      handover.requireOff();
      await (path === null ? workspace.openDemo(opening) : workspace.openFolder(path, opening));
    },
    isHandedOver: () => handover.isOn,
    share: (shared) => sharing.start(shared),
    close: async () => {
      server.close();
      workspace.close();
      await Promise.all([jobs.stopAll(), measurer.close(), sharing.stop()]);
      // Hanging up comes first, or a request whose body had stalled would be waited for without end.
      server.closeAllConnections();
      await Promise.all([writes.ended(), jobs.stopAll()]);
      await uploads.discardAll();
    },
  };
}

/** A browser keeps unsaved changes by port, so a studio that is started again returns to its last one if it can. */
async function listenAsBefore(app: Pick<Hono, 'fetch'>, given: number | undefined): Promise<Server> {
  // A large upload may take longer than Node's default allows a request.
  const on = (port: number): Promise<Server> =>
    listen(app, { host: LOOPBACK, port, remedy: 'Give another, or none.', requestTimeout: 0 });
  if (given !== undefined) return on(given);
  const memory = homePath('last-port');
  const last = Number(await unlessMissing(readFile(memory, 'utf8')));
  const isUsable = Number.isInteger(last) && last > 0 && last < 2 ** 16;
  const server = (isUsable && (await unlessRefused(on(last)))) || (await on(0));
  if (portOf(server) !== last) await replaceFile(memory, String(portOf(server))).catch(messageOrThrow);
  return server;
}
