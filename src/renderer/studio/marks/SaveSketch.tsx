import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { isSketch, type MarkView, sketchFileName } from '../../../common/review/critic-marks.ts';

export function markUrl(lotKey: string, { id }: MarkView, picture: 'thumbnail' | 'overlay'): string {
  return `api/lots/${lotKey}/critic-marks/${id}/${picture}`;
}

/** Nothing, for a pin. */
export function SaveSketch({ lotKey, mark }: { lotKey: string; mark: MarkView }): ReactElement | null {
  if (!isSketch(mark)) return null;
  const label = 'Save the sketch as a transparent PNG';
  return (
    <a
      className="button plain icon"
      href={markUrl(lotKey, mark, 'overlay')}
      download={sketchFileName(mark)}
      aria-label={label}
      title={label}
    >
      <Download />
    </a>
  );
}
