import { randomBytes } from 'node:crypto';
import type { ShareOptions } from '../../common/formats/settings.ts';
import type { Work } from '../../common/work.ts';
import { Measurer } from '../measure/background.ts';
import { createApp } from './app.ts';
import { Handover } from './handover.ts';
import { LOOPBACK, listen, portOf } from './listen.ts';
import { Sharing } from './sharing/sharing.ts';
import { Tasks } from './tasks.ts';
import { Uploads } from './uploads.ts';
import { Workspace } from './workspace.ts';

export interface StudioOptions {
  /** Null for the last folder, or the demo. */
  folder: string | null;
  /** Any free port unless given. */
  port?: number;
}

export interface Studio {
  /** The studio's page, with the token that opens it. */
  url: string;
  origin: string;
  folder: () => string;
  openFolder: (path: string) => Promise<void>;
  isHandedOver: () => boolean;
  /** Lets other machines reach invitations' links, and resolves to what those links start with. */
  share: (options: ShareOptions) => Promise<string>;
  /** Cancels what is running, and resolves once that has cleaned up. */
  close: () => Promise<void>;
}

export async function startStudio({ folder, port = 0 }: StudioOptions, work?: Work): Promise<Studio> {
  const workspace = await Workspace.open(folder, work);
  const token = randomBytes(24).toString('hex');
  const [tasks, measurer, uploads] = [new Tasks(), new Measurer(), await Uploads.start()];
  const [sharing, handover] = [new Sharing(workspace), new Handover(workspace)];
  const server = await listen(createApp(token, { workspace, tasks, measurer, uploads, sharing, handover }), {
    host: LOOPBACK,
    port,
    remedy: 'Give another, or leave out --port.',
    // A large upload may take longer than Node's default allows a request.
    requestTimeout: 0,
  });
  const origin = `http://${LOOPBACK}:${portOf(server)}`;
  return {
    url: `${origin}/studio/${token}/`,
    origin,
    folder: () => workspace.folder,
    openFolder: async (path) => {
      handover.requireOff();
      await workspace.openFolder(path);
    },
    isHandedOver: () => handover.isOn,
    share: (options) => sharing.start(options),
    close: async () => {
      server.close();
      workspace.close();
      await Promise.all([tasks.cancelAll(), measurer.close(), sharing.stop()]);
      server.closeAllConnections();
      await uploads.discardAll();
    },
  };
}
