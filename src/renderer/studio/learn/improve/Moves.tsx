import { type ReactElement, useState } from 'react';
import type { Move } from '../../../../common/formats/improvement.ts';
import { type ImprovementView, STAGE_WORDS, type Survey } from '../../../../common/learn/improve.ts';
import type { Work } from '../../../../common/work.ts';
import { InputField } from '../../../ui/Field.tsx';
import { TaskDialog, type Typed } from '../../forms/TaskDialog.tsx';
import { refresh } from '../../queries.ts';
import { runTask } from '../../server.ts';

export interface MovesProps {
  view: ImprovementView;
  survey: Survey;
  user: string;
  onMoved: (survey: Survey, by: string) => void;
}

const ACTIONS: Record<Move['to'], [label: string, effect: string]> = {
  evaluating: [
    'Replay history',
    "Past entries go through the ledger's rules as if this had been policy. No ledger changes.",
  ],
  'review-required': ['Submit for review', 'You have read the replay, and ask for a decision.'],
  promoted: ['Promote', 'This changes sweatbox.json now. To undo it, take the added lines out.'],
  rejected: ['Reject', 'The policy stays as it is. The candidate can be evaluated again later.'],
};

/** Who has moved a candidate, and the moves that are open now. */
export function Moves({
  view: { candidate, moves, next, title },
  survey,
  user,
  onMoved,
}: MovesProps): ReactElement {
  const [asked, setAsked] = useState<Move['to'] | null>(null);
  const move = async (to: Move['to'], typed: Typed, work: Work): Promise<void> => {
    const by = typed('by') ?? '';
    onMoved(
      await runTask<Survey>('improve/move', { id: candidate.id, to, by, note: typed('note') }, work),
      by,
    );
    await refresh();
  };
  return (
    <>
      {moves.length > 0 && (
        <ul className="plain-list quiet">
          {moves.map(({ to, by, at, note }) => (
            <li key={at + to}>
              {STAGE_WORDS[to]} · <bdi>{by}</bdi> · {new Date(at).toLocaleString()}
              {note && (
                <>
                  {' '}
                  · <bdi>{note}</bdi>
                </>
              )}
            </li>
          ))}
        </ul>
      )}
      {survey.is_saved && next.length > 0 && (
        <div className="actions">
          {next.map((to, index) => (
            // The first keeps its key as it changes, so that focus comes back to it from the dialog.
            <button
              key={index === 0 ? 'first' : to}
              type="button"
              className={index === 0 ? 'button' : 'button plain'}
              onClick={() => setAsked(to)}
            >
              {ACTIONS[to][0]}
            </button>
          ))}
        </div>
      )}
      {asked && (
        <TaskDialog
          title={title}
          submitLabel={ACTIONS[asked][0]}
          onSubmit={(typed, work) => move(asked, typed, work)}
          onClose={() => setAsked(null)}
        >
          <p>{ACTIONS[asked][1]}</p>
          <InputField label="Your name" name="by" defaultValue={user} maxLength={200} required />
          <InputField label="Note" hint="Optional" name="note" maxLength={4000} />
        </TaskDialog>
      )}
    </>
  );
}
