import type { ReactElement } from 'react';

export function Improvements(): ReactElement {
  return (
    <p className="quiet">A fault that comes back in two lots or more should change how the studio works.</p>
  );
}
