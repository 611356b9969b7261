import { EyeOff } from 'lucide-react';
import { type ReactElement, type SubmitEvent, useState } from 'react';
import type { Brief } from '../../common/api.ts';
import { KINDS } from '../../common/review/kinds.ts';
import { sidesShown } from '../../common/review/questions.ts';
import { InputField } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import type { Trial } from './trial.ts';

interface GreetingProps {
  trial: Trial;
  brief: Brief;
  /** Null to ask for it. */
  name: string | null;
  onName: (name: string) => void;
}

export function Greeting({ trial, brief, name, onName }: GreetingProps): ReactElement {
  const [error, setError] = useState<string | null>(null);
  const isPair = sidesShown(brief).length === 2;
  const hasSource = brief.strip.panels.some(({ role }) => role === 'source');
  const comparing = [
    `Watch ${isPair ? 'A and B' : 'it'}${hasSource ? ' beside the source footage' : ''}, then answer a few questions.`,
    ...(isPair ? ['You are not told which is newer.'] : []),
  ].join(' ');
  const submit = async (event: SubmitEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    if (name !== null) return onName(name);
    const typed = String(new FormData(event.currentTarget).get('name')).trim();
    const reply = await trial.giveName?.(typed);
    if (reply && 'error' in reply) setError(reply.error);
    else onName(typed);
  };
  return (
    <main className="note">
      <EyeOff />
      <h1>{isPair ? 'Two takes of one shot' : 'One take of a shot'}</h1>
      <p className="quiet">{KINDS[brief.kind].greeting ?? comparing} It takes about a minute.</p>
      <form onSubmit={submit}>
        {name === null ? (
          <InputField
            label="Your name"
            hint={
              trial.giveName ? undefined : 'Give it in full, since no two critics can answer under one name.'
            }
            name="name"
            required
            pattern=".*\S.*"
            maxLength={200}
            autoFocus
          />
        ) : (
          <p>
            You are answering as <bdi>{name}</bdi>.
          </p>
        )}
        {error && <Notice tone="bad">{error}</Notice>}
        <button type="submit" className="button primary">
          Start watching
        </button>
      </form>
      {brief.synthetic && <small className="quiet">These pictures are synthetic: a program drew them.</small>}
    </main>
  );
}
