import { Download, ShieldQuestion } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import {
  CASE_WORDS,
  type Counterfactual,
  type Counterfactuals,
  describeOutcome,
  surprisesIn,
  tellingGuards,
} from '../../../common/learn/counterfactuals.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Status } from '../Status.tsx';
import { runTask } from '../server.ts';
import { TaskState } from '../TaskState.tsx';
import { useTask } from '../useTask.ts';
import './cheats.css';

interface CheatsProps {
  lot: string;
  take: string;
}

export function TryCheats(props: CheatsProps): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <div>
      <button type="button" className="button plain" onClick={() => setOpen(true)}>
        <ShieldQuestion />
        Try some cheats
      </button>
      {isOpen && <CheatsDialog {...props} onClose={() => setOpen(false)} />}
    </div>
  );
}

/** The take's counterfactuals, which are made as it opens. */
function CheatsDialog({ lot, take, onClose }: CheatsProps & { onClose: () => void }): ReactElement {
  const { start, ...task } = useTask();
  const [found, setFound] = useState<Counterfactuals>();
  useEffect(() => {
    start('Making the clips', async (work) =>
      setFound(await runTask(`lots/${lot}/counterfactuals`, { take }, work)),
    );
  }, [start, lot, take]);
  return (
    <Dialog title="Would a cheat get through?" onClose={onClose}>
      <div className="cheats">
        <p className="quiet">
          Each is made from "{take}", and goes through the guards and the ledger's rules as if a critic had
          approved it. Nothing is recorded.
        </p>
        <TaskState task={{ ...task, cancel: onClose }} />
        {found && (
          <>
            <Notice tone={surprisesIn(found).length > 0 ? 'caution' : 'info'}>
              {describeOutcome(found)}
            </Notice>
            <ul className="plain-list">
              {found.cases
                .toSorted((a, b) => Number(a.clip === null) - Number(b.clip === null))
                .map((each) => (
                  <Case key={each.name} take={take} found={each} />
                ))}
            </ul>
          </>
        )}
      </div>
    </Dialog>
  );
}

function Case({ take, found }: { take: string; found: Counterfactual }): ReactElement {
  const { name, status, clip } = found;
  return (
    <li>
      {clip && <video src={clip} aria-label={`The ${name} clip`} autoPlay controls loop muted playsInline />}
      <header>
        <h3>{name}</h3>
        <Status status={status} />
        {clip && (
          <a
            className="button plain icon"
            href={clip}
            download={`${take}.${name}.mp4`}
            aria-label={`Save ${name}`}
            title="Save"
          >
            <Download />
          </a>
        )}
      </header>
      <p>{CASE_WORDS[name]}</p>
      {tellingGuards(found).map(({ id, summary }) => (
        <p key={id} className="quiet">
          <b>{id}</b> {summary}
        </p>
      ))}
    </li>
  );
}
