import type { Requests } from '../../../common/formats/requests.ts';
import type { Work } from '../../../common/work.ts';
import { leaveForCritic, runTask } from '../server.ts';

export type Sitter = Omit<Requests['handover'], 'back'>;

/** Has the server shut the studio, and leaves this page for the critic's. */
export async function handOver(sitter: Sitter, work: Work = {}): Promise<void> {
  await runTask('handover', { ...sitter, back: location.hash.slice(1) }, work);
  leaveForCritic();
}
