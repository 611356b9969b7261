import type { Requests } from '../../../common/formats/requests.ts';
import type { Work } from '../../../common/work.ts';
import { runTask } from '../server.ts';

export type Sitter = Omit<Requests['handover'], 'back'>;

/** The studio's other tabs would go on showing what they had already drawn. */
const tabs = new BroadcastChannel('handed-over');
tabs.addEventListener('message', () => location.reload());

/** Has the server shut the studio, and leaves this page for the critic's. */
export async function handOver(sitter: Sitter, work: Work = {}): Promise<void> {
  const path = await runTask<string>('handover', { ...sitter, back: location.hash.slice(1) }, work);
  tabs.postMessage(null);
  location.replace(path);
}
