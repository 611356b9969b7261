import { MonitorUp } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Requests } from '../../../common/formats/requests.ts';
import { Dialog } from '../../ui/index.ts';
import { api, follow, leaveForCritic, TaskState, useTask } from '../client/index.ts';

interface HandOverProps {
  /** `{lot, round}` for its next free seat, with `seat` for that one, or `{invitation, others}`. */
  sitter: Sitter;
  /** A name, or "seat 2". With one the button is an icon, for a row of a list. */
  whose?: string;
}

type Sitter = Omit<Requests['handover'], 'back'>;

export function HandOverButton({ sitter, whose }: HandOverProps): ReactElement {
  const task = useTask();
  const label = whose && `Hand over the screen to ${whose}`;
  return (
    <>
      <button
        type="button"
        className={whose ? 'button plain icon' : 'button'}
        aria-label={label}
        title={label}
        // Not cancelled with the task: once the server has shut the studio, this page must leave.
        onClick={() => task.start('Handing over', () => handOver(sitter))}
      >
        <MonitorUp />
        {!whose && 'Hand over the screen'}
      </button>
      {task.error && (
        <Dialog title="The screen was not handed over" onClose={task.cancel}>
          <TaskState task={task} />
        </Dialog>
      )}
    </>
  );
}

/** Has the server shut the studio, and leaves this page for the critic's. */
export async function handOver(sitter: Sitter): Promise<void> {
  await follow(api.handover.$post({ json: { ...sitter, back: location.hash.slice(1) } }));
  leaveForCritic();
}
