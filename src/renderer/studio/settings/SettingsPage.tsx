import { useQuery } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, type SubmitEvent, useState } from 'react';
import { inUnits } from '../../../common/archive.ts';
import type { Policy } from '../../../common/formats/policy.ts';
import { describeTest } from '../../../common/learn/index.ts';
import { GUARDS, TESTS } from '../../../common/measure/index.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { CheckField, DialogButton, InputField, Notice } from '../../ui/index.ts';
import { ModelDialog } from '../about/index.ts';
import { api, follow, queryOf, TaskState, useTask } from '../client/index.ts';
import { More, type Typed, typedIn } from '../forms/index.ts';
import { Page, PendingPage } from '../page/index.ts';
import { ModelOffer } from '../subject/index.ts';
import './settings.css';

interface SectionProps {
  title: string;
  /** The button that does `onSubmit`, and what is said once it has. */
  words: [button: string, done: string];
  onSubmit: (typed: Typed, work: Work) => Promise<unknown>;
  children: ReactNode;
}

const CAN_BLOCK = TESTS.filter(({ group }) => group !== 'critics' && group !== 'guards');

export function SettingsPage(): ReactElement {
  const query = useQuery(queryOf(api.settings, {}));
  if (!query.data) return <PendingPage query={query} />;
  const { user, is_user_named, cache, has_subject_model, classifier, policies } = query.data;
  return (
    <Page title="Settings" error={query.error}>
      <main className="settings">
        <Section
          title="You"
          words={['Save my name', 'Your name is saved.']}
          onSubmit={(typed, work) => follow(api.user.$post({ json: { name: typed('name') ?? '' } }), work)}
        >
          <InputField
            label="Your name"
            hint="It signs your notes and approvals"
            name="name"
            defaultValue={is_user_named ? user : ''}
            maxLength={200}
            required
          />
        </Section>
        {policies.map(({ folder, policy, problem }) =>
          policy ? (
            <Rules key={folder} folder={folder} policy={policy} />
          ) : (
            <Notice key={folder} tone="bad">
              {problem}
            </Notice>
          ),
        )}
        <section aria-label="Following a subject">
          <h2>Following a subject</h2>
          {has_subject_model ? (
            <p>The model that outlines a subject from a click is on this machine.</p>
          ) : (
            <ModelOffer />
          )}
        </section>
        <section aria-label="Recognising doodles">
          <h2>Recognising doodles</h2>
          <p>
            {classifier
              ? `The classifier "${classifier}" is in use.`
              : 'Only the doodle tests need a classifier, and none has been added.'}
          </p>
          <div className="actions">
            <DialogButton dialog={(onClose) => <ModelDialog onClose={onClose} />}>
              Add a classifier
            </DialogButton>
          </div>
        </section>
        <Section
          title="The cache"
          words={['Free the space', 'What was used lately has stayed, since it may be on screen.']}
          onSubmit={(_, work) => follow(api.settings.cache.free.$post(), work)}
        >
          <p>
            Copies that make playback quick take up {inUnits(cache.bytes)}, of at most {inUnits(cache.cap)}.
            Your work is not among them, and each is made again when it is needed.
          </p>
        </Section>
      </main>
    </Page>
  );
}

function Rules({ folder, policy }: { folder: string; policy: Policy }): ReactElement {
  const has = (ids: string[] = [], id: string): boolean =>
    ids.some((each) => each.trim().toLowerCase() === id.toLowerCase());
  const blocking = CAN_BLOCK.filter(({ id }) => has(policy.constraints, id));
  const save = async (typed: Typed, work: Work): Promise<unknown> => {
    const keys =
      typed('keys')
        ?.split(/[\s,]+/)
        .filter(Boolean) ?? [];
    const mistyped = keys.find((key) => !/^[0-9a-f]{64}$/i.test(key));
    if (mistyped) throw new Refusal(`"${mistyped}" is not a studio's key, which is 64 letters and digits.`);
    const json = {
      folder,
      panel_size: Number(typed('panel')),
      constraints: CAN_BLOCK.flatMap(({ id }) => (typed(id) ? id : [])),
      gates: policy.gates?.filter((gate) => typed(`gate ${gate}`)),
      guards_off: GUARDS.flatMap(({ id }) => (typed(id) ? [] : id)),
      trusted_keys: keys.length > 0 || policy.trusted_keys ? keys : undefined,
    };
    return follow(api.settings.policy.$post({ json }), work);
  };
  return (
    <Section
      title="Rules for blind rounds"
      words={['Save the rules', 'The rules are saved.']}
      onSubmit={save}
    >
      <p className="quiet">
        These hold for every shot in <bdi>{folder}</bdi>.
      </p>
      <InputField
        label="The usual number of critics"
        name="panel"
        type="number"
        min={1}
        max={1000}
        defaultValue={policy.panel_size ?? 1}
        required
      />
      <fieldset>
        <legend>A take cannot be accepted if it fails</legend>
        {GUARDS.map(({ id, name }) => (
          <CheckField key={id} name={id} label={name} defaultChecked={!has(policy.guards_off, id)} />
        ))}
        {blocking.map(({ id, name }) => (
          <CheckField key={id} name={id} label={name} defaultChecked />
        ))}
      </fieldset>
      {policy.gates?.[0] && (
        <fieldset>
          <legend>No round opens on a take that fails</legend>
          {policy.gates.map((gate) => (
            <CheckField key={gate} name={`gate ${gate}`} label={describeTest(gate)} defaultChecked />
          ))}
        </fieldset>
      )}
      <More>
        <fieldset>
          <legend>Other tests that can stop a take</legend>
          {CAN_BLOCK.filter((test) => !blocking.includes(test)).map(({ id, name }) => (
            <CheckField key={id} name={id} label={name} />
          ))}
        </fieldset>
        <InputField
          label="Trusted studios"
          hint="The keys of other studios whose signed verdicts you trust, with spaces between them"
          name="keys"
          defaultValue={policy.trusted_keys?.join(' ')}
        />
      </More>
    </Section>
  );
}

function Section({ title, words: [button, done], onSubmit, children }: SectionProps): ReactElement {
  const task = useTask();
  const [isDone, setDone] = useState(false);
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const typed = typedIn(event.currentTarget);
    setDone(false);
    task.start('Working', (work) => onSubmit(typed, work).then(() => setDone(true)));
  };
  return (
    <form aria-label={title} onSubmit={submit} onChange={() => setDone(false)}>
      <h2>{title}</h2>
      {children}
      <div className="actions">
        <button type="submit" className="button">
          {button}
        </button>
        <span className="quiet" role="status">
          {isDone && done}
        </span>
      </div>
      <TaskState task={task} />
    </form>
  );
}
