import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { describeFrames, isSketch } from '../../../common/review/index.ts';
import { CheckField, Notice } from '../../ui/index.ts';
import { lotApi } from '../client/index.ts';
import type { Desk } from '../desk/index.ts';
import type { Critique } from './useCritique.tsx';
import { SaveSketch } from './VerdictMarks.tsx';
import './marks.css';

export function CritiqueList({ desk, critique }: { desk: Desk; critique: Critique }): ReactElement {
  const { lot } = desk;
  const { marks, elsewhere, chosen, error } = critique;
  const takes = new Set(marks.flatMap(({ view }) => view.place.take ?? []));
  const sketches = lotApi['sketches.zip'].$url({ param: { lot: lot.key }, query: { take: [...takes] } });
  return (
    <div className="side-scroll">
      {error && <Notice tone="bad">{error.message}</Notice>}
      {marks.length === 0 ? (
        <p className="quiet">
          No critic has marked these pictures. Open a round: what critics pin or sketch is shown here once it
          has ended.
        </p>
      ) : (
        <div className="actions critique-tools">
          <CheckField
            label="Show on the pictures"
            checked={!critique.isHidden}
            onChange={({ target }) => critique.setHidden(!target.checked)}
          />
          {marks.some(({ view }) => isSketch(view)) && (
            <a className="button" href={sketches.href} download={`${lot.title} sketches.zip`}>
              <Download />
              Save sketches
            </a>
          )}
        </div>
      )}
      <ul className="plain-list" aria-label="Critics' marks">
        {marks.map((mark, index) => {
          const { id, place, summary, note, critic } = mark.view;
          return (
            <li key={`${id} ${mark.role}`} className="note-item critique-item" aria-current={id === chosen}>
              <button type="button" onClick={() => critique.goTo(mark)}>
                <span className="quiet figures">
                  <span className="tag">{index + 1}</span> <b>{describeFrames(place)}</b> of{' '}
                  <bdi>{place.take ?? 'the source'}</bdi> · <bdi>{critic.name}</bdi>
                  {critic.kind === 'model' && ' (a model)'}
                </span>
                {note && <span dir="auto">{note}</span>}
                <small className="quiet">{summary}</small>
              </button>
              <SaveSketch lotKey={lot.key} mark={mark.view} />
            </li>
          );
        })}
      </ul>
      {elsewhere.length > 0 && (
        <div className="actions">
          <span className="quiet">Also marked:</span>
          {elsewhere.map((take) => (
            <button key={take} type="button" className="button" onClick={() => desk.choose({ after: take })}>
              <bdi>{take}</bdi>
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
