import { type ReactElement, startTransition, useOptimistic, useState } from 'react';
import {
  CHECKLIST_HEADINGS,
  type ChecklistItem,
  describeOrigin,
  type Checklist as List,
} from '../../../common/review/checklist.ts';
import { Notice } from '../../ui/Notice.tsx';
import { withQuery } from '../location.ts';
import { changeLot, useLotPart } from '../queries.ts';
import './checklist.css';

export function useChecklist(lotKey: string, take: string | undefined): ChecklistItem[] {
  return (
    useLotPart<List>(lotKey, take === undefined ? null : withQuery('checklist', { take })).data?.items ?? []
  );
}

/** What critics said of the takes before this one, to check it against. */
export function Checklist({ lotKey, take }: { lotKey: string; take: string }): ReactElement | null {
  const items = useChecklist(lotKey, take);
  if (items.length === 0) return null;
  return (
    <section className="checklist">
      <h2 className="eyebrow">
        Checklist for <bdi>{take}</bdi>, {items.filter(({ ticked }) => ticked).length} of {items.length}
      </h2>
      {[...Map.groupBy(items, ({ kind }) => kind)].map(([kind, own]) => (
        <fieldset key={kind}>
          <legend className="quiet">{CHECKLIST_HEADINGS[kind]}</legend>
          {own.map((item) => (
            <Item key={item.id} lotKey={lotKey} take={take} item={item} />
          ))}
        </fieldset>
      ))}
    </section>
  );
}

function Item({ lotKey, take, item }: { lotKey: string; take: string; item: ChecklistItem }): ReactElement {
  const [isTicked, showTicked] = useOptimistic(item.ticked);
  const [error, setError] = useState<Error | null>(null);
  const tick = (isOn: boolean): void =>
    startTransition(async () => {
      showTicked(isOn);
      const change = { take, [isOn ? 'tick' : 'untick']: [item.id] };
      await changeLot(lotKey, 'checklist', change).then(() => setError(null), setError);
    });
  return (
    <>
      <label>
        <input type="checkbox" checked={isTicked} onChange={({ target }) => tick(target.checked)} />
        <span dir="auto">{item.text}</span>
        {item.repair && (
          <small>
            Repair: <bdi>{item.repair}</bdi>
          </small>
        )}
        <small className="quiet">{describeOrigin(item)}</small>
      </label>
      {error && <Notice tone="bad">{error.message}</Notice>}
    </>
  );
}
