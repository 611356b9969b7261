import type { ReactElement } from 'react';
import type { Design } from '../../common/formats/design.ts';
import './Doodle.css';

export function Doodle({ strokes }: { strokes: Design['drawing'] }): ReactElement {
  const path = strokes
    .map(([xs = [], ys = []]) => `M${xs.map((x, index) => `${x} ${ys[index]}`).join('L')}h0`)
    .join('');
  const [left, width] = extent(strokes.flatMap(([xs = []]) => xs));
  const [top, height] = extent(strokes.flatMap(([, ys = []]) => ys));
  return (
    <svg className="doodle" viewBox={`${left} ${top} ${width} ${height}`} role="img" aria-label="The doodle">
      <path d={path} />
    </svg>
  );
}

function extent(values: number[]): [start: number, length: number] {
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
  return [least, most - least || 1];
}
