import type { RoundResults } from '../../../common/api.ts';
import type { Work } from '../../../common/work.ts';
import { navigate } from '../location.ts';
import { refresh } from '../queries.ts';
import { runTask } from '../server.ts';

export type Ending = 'close' | 'cancel';

/** Ends a round, and goes to its results if it had any verdict. */
export async function endRound(
  lot: string,
  round: string,
  ending: Ending | { waive: string },
  work: Work,
  how?: { replace: boolean },
): Promise<void> {
  const path = `lots/${lot}/rounds/${round}`;
  const [route, body] = typeof ending === 'string' ? [ending, {}] : ['waive', ending];
  const { verdicts } = await runTask<RoundResults>(`${path}/${route}`, body, work);
  if (verdicts.length > 0) navigate(`/${path}`, how);
  await refresh();
}
