import type { ReactElement } from 'react';
import type { Design } from '../../common/formats/design.ts';
import { doodleShape } from '../../common/measure/index.ts';
import './controls.css';

export function Doodle({ strokes }: { strokes: Design['drawing'] }): ReactElement {
  const { path, viewBox } = doodleShape(strokes);
  return (
    <svg className="doodle" viewBox={viewBox} role="img" aria-label="The doodle">
      <path d={path} />
    </svg>
  );
}
