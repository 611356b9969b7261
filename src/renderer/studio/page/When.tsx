import type { ReactElement } from 'react';

const FORMAT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

export function When({ at }: { at: string }): ReactElement {
  const date = new Date(at);
  return (
    <time className="quiet figures" dateTime={at}>
      {Number.isNaN(date.getTime()) ? at : FORMAT.format(date)}
    </time>
  );
}
