import { Eye, EyeOff } from 'lucide-react';
import type { ReactElement } from 'react';
import { Tool } from '../../player/controls/Tool.tsx';
import type { Desk } from './desk.ts';

/** A vector take's planes, from near to far. */
export function Planes({
  desk: { shown, hiddenPlanes, setHiddenPlanes },
}: {
  desk: Desk;
}): ReactElement | null {
  const planes = shown?.strip.planes ?? [];
  if (planes.length === 0) return null;
  return (
    <section>
      <h2 className="eyebrow">Planes</h2>
      <ul className="plain-list planes">
        {planes.map(({ id, label }) => {
          const others = planes.map((plane) => plane.id).filter((other) => other !== id);
          const isHidden = hiddenPlanes.includes(id);
          const isAlone =
            !isHidden && others.length > 0 && others.every((other) => hiddenPlanes.includes(other));
          return (
            <li key={id} className={isHidden ? 'quiet' : undefined}>
              <Tool
                label={`${isHidden ? 'Show' : 'Hide'} ${label}`}
                icon={isHidden ? EyeOff : Eye}
                onClick={() =>
                  setHiddenPlanes(
                    isHidden ? hiddenPlanes.filter((each) => each !== id) : [...hiddenPlanes, id],
                  )
                }
              />
              <bdi>{label}</bdi>
              <button
                type="button"
                className="button plain"
                aria-label={`Solo ${label}`}
                aria-pressed={isAlone}
                onClick={() => setHiddenPlanes(isAlone ? [] : others)}
              >
                Solo
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
