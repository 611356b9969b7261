import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { describeFrames, isSketch } from '../../../common/review/index.ts';
import { Notice } from '../../ui/index.ts';
import { lotApi } from '../client/index.ts';
import type { Desk } from '../desk/index.ts';
import { SaveSketch } from '../notes/index.ts';
import type { Critique } from './useCritique.tsx';

/** What critics marked on the footage. It asks nothing of a take, so there is nothing to close. */
export function CritiqueList({ desk: { lot }, critique }: { desk: Desk; critique: Critique }): ReactElement {
  const { marks, chosen, sketched, error } = critique;
  const sketches = lotApi['sketches.zip'].$url({ param: { lot: lot.key }, query: { take: sketched } });
  return (
    <section>
      {error && <Notice tone="bad">{error.message}</Notice>}
      {marks.length > 0 && (
        <>
          <h2 className="eyebrow">On the footage</h2>
          <ul className="plain-list" aria-label="Critics' marks on the footage">
            {marks.map((mark) => {
              const { id, place, summary, note, critic } = mark.view;
              return (
                <li key={id} className="note-item" aria-current={id === chosen}>
                  <button type="button" className="note-words" onClick={() => critique.goTo(mark)}>
                    <span className="quiet figures">
                      <b>{describeFrames(place)}</b> · <bdi>{critic.name}</bdi>
                      {critic.kind === 'model' && ' (a model)'}
                    </span>
                    <span dir="auto">{note || summary}</span>
                  </button>
                  <div className="note-actions">
                    {isSketch(mark.view) && <SaveSketch lotKey={lot.key} id={id} place={place} />}
                  </div>
                </li>
              );
            })}
          </ul>
        </>
      )}
      {(sketched.length > 0 || marks.some(({ view }) => isSketch(view))) && (
        <a className="button plain side-action" href={sketches.href} download={`${lot.title} sketches.zip`}>
          <Download />
          Save the critics' sketches
        </a>
      )}
    </section>
  );
}
