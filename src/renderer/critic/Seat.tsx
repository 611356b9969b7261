import { CircleCheck, EyeOff } from 'lucide-react';
import { type ReactElement, type SubmitEvent, useEffect, useState } from 'react';
import type { Brief } from '../../common/api.ts';
import { InputField } from '../ui/Field.tsx';
import { Meter } from '../ui/Meter.tsx';
import { sidesShown, useDraft } from './draft.ts';
import { Review } from './Review.tsx';
import { type Failure, fetchBrief } from './server.ts';

export function Seat(): ReactElement {
  const [brief, setBrief] = useState<Brief | Failure | null>(null);
  const load = (): void => void fetchBrief().then(setBrief);
  useEffect(load, []);
  if (brief && !('error' in brief))
    return <OpenSeat brief={brief} onAnswered={(verdict) => setBrief({ ...brief, verdict })} />;
  return (
    <main className="note">
      <EyeOff />
      <h1>Blind review</h1>
      {brief ? <p role="alert">{brief.error}</p> : <Meter label="Getting the pictures ready…" share={null} />}
      {brief && !brief.fault && (
        <button type="button" className="button" onClick={load}>
          Try again
        </button>
      )}
    </main>
  );
}

function OpenSeat({
  brief,
  onAnswered,
}: {
  brief: Brief;
  onAnswered: (verdict: string) => void;
}): ReactElement {
  const [draft, change] = useDraft(brief);
  if (draft.corrects !== brief.verdict) {
    return (
      <main className="note">
        <CircleCheck />
        <h1>Thank you. Your verdict is saved.</h1>
        <p className="quiet">
          It is kept exactly as you sent it. Until the round closes, you can send a correction.
        </p>
        <button type="button" className="button" onClick={() => change({ corrects: brief.verdict })}>
          Correct my answers
        </button>
      </main>
    );
  }
  if (draft.name === undefined) return <Greeting brief={brief} onName={(name) => change({ name })} />;
  return <Review brief={brief} draft={draft} onChange={change} onAnswered={onAnswered} />;
}

function Greeting({ brief, onName }: { brief: Brief; onName: (name: string) => void }): ReactElement {
  const isPair = sidesShown(brief).length === 2;
  const hasSource = brief.strip.panels.some(({ role }) => role === 'source');
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    onName(String(new FormData(event.currentTarget).get('name')).trim());
  };
  return (
    <main className="note">
      <EyeOff />
      <h1>{isPair ? 'Two takes of one shot' : 'One take of a shot'}</h1>
      <p className="quiet">
        Watch {isPair ? 'A and B' : 'it'}
        {hasSource && ' beside the source footage'}, then answer a few questions.
        {isPair && ' You are not told which is newer.'} It takes about a minute.
      </p>
      <form onSubmit={submit}>
        <InputField label="Your name" name="name" required pattern=".*\S.*" maxLength={200} autoFocus />
        <button type="submit" className="button primary">
          Start watching
        </button>
      </form>
      {brief.synthetic && <small className="quiet">These pictures are synthetic: a program drew them.</small>}
    </main>
  );
}
