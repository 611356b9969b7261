import type { ReactElement, ReactNode } from 'react';
import './Intervals.css';

interface IntervalRow {
  key: string;
  heading: ReactNode;
  value: number;
  low: number;
  high: number;
  verdict: string;
  standsOut: boolean;
}

interface IntervalsProps {
  /** The scale's two ends come between the first column's heading and the last's. */
  columns: [rows: string, lowEnd: string, highEnd: string, verdicts: string];
  rows: IntervalRow[];
  /** The caption. */
  children: ReactNode;
}

/** Estimates as dots on their intervals, on one scale that marks zero. */
export function Intervals({
  columns: [first, lowEnd, highEnd, last],
  rows,
  children,
}: IntervalsProps): ReactElement {
  const least = Math.min(0, ...rows.map(({ low }) => low));
  const width = Math.max(0, ...rows.map(({ high }) => high)) - least;
  const along = (value: number): string => `${2 + (96 * (value - least)) / width}%`;
  return (
    <table className="intervals">
      <caption className="quiet">{children}</caption>
      <thead>
        <tr>
          <th scope="col">{first}</th>
          <th scope="col">
            <span className="interval-ends">
              <span>{lowEnd}</span> <span>{highEnd}</span>
            </span>
          </th>
          <th scope="col">{last}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ key, heading, value, low, high, verdict, standsOut }) => (
          <tr key={key} className={standsOut ? 'stands-out' : undefined}>
            <th scope="row">{heading}</th>
            <td>
              <svg
                role="img"
                aria-label={`${value.toFixed(1)}, from ${low.toFixed(1)} to ${high.toFixed(1)}`}
              >
                <line className="zero" x1={along(0)} x2={along(0)} y1="0" y2="100%" />
                <line x1={along(low)} x2={along(high)} y1="50%" y2="50%" />
                <circle cx={along(value)} cy="50%" r="5" />
              </svg>
            </td>
            <td className="figures">{verdict}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
