import { type ReactElement, useEffect, useState } from 'react';
import {
  describeGaming,
  GUESSERS,
  type PreferenceModel,
  type PreferenceReport,
  WEIGHT_WORDS,
} from '../../../common/learn/index.ts';
import { counted, percent } from '../../../common/words.ts';
import { Intervals, Notice, Notices } from '../../ui/index.ts';
import { api, follow, TaskState, useTask } from '../client/index.ts';
import './learn.css';

/** Which tests agree with the open folder's critics. */
export function TestsAndCritics(): ReactElement {
  const [report, setReport] = useState<PreferenceReport | null>(null);
  const { start, ...task } = useTask();
  useEffect(() => {
    start('Checking the lots', async (work) =>
      setReport(await follow(api.preference.$post({ json: {} }), work)),
    );
  }, [start]);
  return (
    <>
      <p className="quiet">
        Do the tests like the takes that people like? This sets their results beside critics' blind choices.
        It never scores a take, and no decision reads it.
      </p>
      <TaskState task={task} />
      {report && <Notices tone="caution" lines={report.warnings} />}
      {report?.model && <Findings report={report} model={report.model} />}
      {report && !report.model && (
        <div className="empty">
          <h2>No model yet</h2>
          <p className="quiet">{report.headline}</p>
          <p className="quiet">Rounds and rankings on shots that have footage both add pairs.</p>
        </div>
      )}
    </>
  );
}

function Findings({ report, model }: { report: PreferenceReport; model: PreferenceModel }): ReactElement {
  const { weights, held_out } = model;
  const rows = weights.map(({ id, name, weight, low, high, finding }) => ({
    key: id,
    heading: name,
    value: weight,
    low,
    high,
    verdict: WEIGHT_WORDS[finding],
    standsOut: finding !== 'unclear',
  }));
  return (
    <>
      <h2>{report.headline}</h2>
      <Notice tone={model.can_be_gamed === false ? 'info' : 'caution'}>{describeGaming(model)}</Notice>
      <section className="pairs-card" aria-label="Weights">
        <Intervals columns={['Test', 'Hurts', 'Helps', 'Finding']} rows={rows}>
          From {counted(report.answers, 'answer')} about {counted(report.take_pairs, 'pair')} of takes. The
          dot is how much doing better on a test helps a take, and the line is a 95% interval. Tests that rise
          and fall together share the credit, so the finding is of each on its own.
        </Intervals>
      </section>
      <section className="pairs-card" aria-label="Held-out answers">
        <h2>Guessing {counted(held_out.answers, 'answer')} that it never saw</h2>
        <ul className="figures">
          {Object.entries(GUESSERS).map(([who, words]) => {
            const { accuracy, brier } = held_out[who as keyof typeof GUESSERS];
            return (
              <li key={who}>
                {words}: <b>{percent(accuracy)}</b> right{' '}
                <span className="quiet">(squared error {brier.toFixed(2)})</span>
              </li>
            );
          })}
        </ul>
        <ul className="figures quiet">
          {held_out.calibration.map(({ answers, predicted, observed }) => (
            <li key={predicted}>
              Where the tests gave the new take {percent(predicted)}, it won {percent(observed)} of{' '}
              {counted(answers, 'answer')}.
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}
