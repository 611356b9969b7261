import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactElement, type SubmitEvent, useState } from 'react';
import type { Requests } from '../../../common/formats/requests.ts';
import { authorsOf, KINDS, type RosterCheck, type ScreeningView } from '../../../common/review/index.ts';
import { counted } from '../../../common/words.ts';
import { Field, InputField, Notice, Notices, SelectField } from '../../ui/index.ts';
import { follow, TaskState, useTask } from '../client/index.ts';
import { type Typed, typedIn } from '../forms/index.ts';
import { KindFields, OwnQuestions, typedKind } from '../round/index.ts';
import { paramOf, screeningApi } from './queries.ts';

/** No name has a tab in it. */
const ABSENT = 'not\there';

export function OpenForm({ view: { name, state, shots, terms } }: { view: ScreeningView }): ReactElement {
  const authors = authorsOf(shots);
  const [typedRoster, setRoster] = useState<string>();
  const [kind, setKind] = useState(terms?.kind ?? 'ab');
  const task = useTask();
  const text = typedRoster ?? asRoster(terms?.people.map((person) => person.name) ?? authors);
  const { data: check, error } = useQuery({
    queryKey: [screeningApi.roster.$path({ param: paramOf(name) }), text, authors],
    queryFn: ({ signal }) =>
      follow(screeningApi.roster.$post({ param: paramOf(name), json: { roster: { text } } }), { signal }),
    placeholderData: keepPreviousData,
  });
  const isBusy = task.progress !== null;
  const pairs = KINDS[kind].companions.includes('before') ? shots.filter(({ before }) => before).length : 0;

  const open = (json: Requests['screeningTerms']): void =>
    task.start('Opening the rounds', (work) =>
      follow(screeningApi.open.$post({ param: paramOf(name), json }), work),
    );
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const typed = typedIn(event.currentTarget);
    const { questions } = typedKind(typed);
    const roster = { text, authors: typedAuthors(typed, check) };
    open({ roster, kind, questions, catch_trials: Number(typed('catch') ?? 0) });
  };
  return (
    <form className="form" onSubmit={submit}>
      {state === 'opening' && !isBusy && (
        <Notice
          tone="caution"
          action={
            <button type="button" className="button" onClick={() => open({})}>
              Carry on
            </button>
          }
        >
          {shots.filter(({ round }) => round).length} of {counted(shots.length, 'round')} opened.
        </Notice>
      )}
      <fieldset className="form" disabled={isBusy}>
        <Field
          label="Roster"
          hint={check && `${counted(check.names.length, 'critic')}. Type or paste one on each line`}
        >
          {(props) => (
            <textarea
              rows={9}
              dir="auto"
              required
              spellCheck={false}
              value={text}
              onChange={({ target }) => setRoster(target.value)}
              {...props}
            />
          )}
        </Field>
        {error && <Notice tone="bad">{error.message}</Notice>}
        <Notices tone="caution" lines={check?.warnings} />
        {check?.strangers.map((stranger) => (
          <Stranger key={JSON.stringify(stranger)} {...stranger} names={check.names} />
        ))}
        <KindFields kind={kind} onKind={setKind} hasList={false} />
        {pairs > 0 && (
          <InputField
            label="Shots with a catch trial"
            hint="Critics also see one take on both sides, which shows who is guessing. One or two is enough"
            name="catch"
            type="number"
            min={0}
            max={pairs}
            defaultValue={terms?.catch_trials ?? 0}
          />
        )}
        <OwnQuestions />
      </fieldset>
      <TaskState task={task} />
      <button type="submit" className="button primary" disabled={isBusy}>
        Open {counted(shots.length, 'round')}
      </button>
    </form>
  );
}

/** Quotes keep a name with a comma in it whole. */
function asRoster(names: string[]): string {
  return names
    .map((name) => (/[,;"]/.test(name) ? `"${name.replaceAll('"', '""')}"\n` : `${name}\n`))
    .join('');
}

function typedAuthors(typed: Typed, check?: RosterCheck): { author: string; person: string | null }[] {
  return (check?.strangers ?? []).flatMap(({ author }) => {
    const person = typed(`author ${author}`);
    return person ? { author, person: person === ABSENT ? null : person } : [];
  });
}

/** Asks who an author is, so that they are not shown their own shot. */
function Stranger({
  author,
  like,
  names,
}: RosterCheck['strangers'][number] & { names: string[] }): ReactElement {
  return (
    <Notice tone="caution">
      <SelectField
        label={`The author "${author}" is not on the roster. Who are they?`}
        name={`author ${author}`}
        required
        defaultValue={like.length === 1 ? like[0] : ''}
      >
        <option value="">Choose</option>
        {[...new Set([...like, ...names])].map((name) => (
          <option key={name}>{name}</option>
        ))}
        <option value={ABSENT}>Not one of the critics</option>
      </SelectField>
    </Notice>
  );
}
