import { once } from 'node:events';
import type { Server } from 'node:http';
import type { ShareOptions } from '../../../common/formats/settings.ts';
import { SHARE_PORT, type SharingView } from '../../../common/review/reach.ts';
import { lastSharing, rememberSharing } from '../../lots/settings.ts';
import { listen, portOf } from '../listen.ts';
import type { Workspace } from '../workspace.ts';
import type { Writes } from '../writes.ts';
import { EVERY_ADDRESS, localAddresses, parseShareOptions, sharedUrl } from './address.ts';
import { createSharedApp } from './app.ts';

const MAX_CONNECTIONS = 4000;
const REQUEST_TIMEOUT_MS = 60_000;

/** The second listener, which exists only between the user's "start" and "stop". */
export class Sharing {
  readonly #workspace: Workspace;
  readonly #writes: Writes;
  #on: { server: Server; options: ShareOptions } | null = null;
  /** Starts and stops take turns, or a listener could be left with nothing to stop it. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(workspace: Workspace, writes: Writes) {
    this.#workspace = workspace;
    this.#writes = writes;
  }

  async view(): Promise<SharingView> {
    const options = this.#on?.options ?? (await lastSharing());
    return { url: this.#on && sharedUrl(options), options, addresses: localAddresses() };
  }

  /** Resolves to what links start with. Starting again moves to the new options. */
  start(typed: ShareOptions): Promise<string> {
    return this.#inTurn(async () => {
      const { host, port = SHARE_PORT, public_url } = parseShareOptions(typed);
      await this.#close();
      const app = createSharedApp(this.#workspace, this.#writes, public_url ? new URL(public_url) : null);
      const server = await listen(app, {
        host: host ?? EVERY_ADDRESS,
        port,
        remedy: 'Another Sweatbox may be sharing on it. Stop that one, or share on another port.',
        requestTimeout: REQUEST_TIMEOUT_MS,
      });
      server.maxConnections = MAX_CONNECTIONS;
      const options = { host, port: portOf(server), public_url };
      this.#on = { server, options };
      await rememberSharing(options);
      return sharedUrl(options);
    });
  }

  stop(): Promise<void> {
    return this.#inTurn(() => this.#close());
  }

  async #close(): Promise<void> {
    if (!this.#on) return;
    const { server } = this.#on;
    this.#on = null;
    server.close().closeAllConnections();
    await once(server, 'close');
  }

  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    const turn = this.#turn.then(task, task);
    this.#turn = turn;
    return turn;
  }
}
