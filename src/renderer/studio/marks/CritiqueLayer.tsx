import type { ReactNode } from 'react';
import type { StudioRole } from '../../../common/api.ts';
import { useFrameOnScreen } from '../../player/deck.ts';
import { contains } from '../../player/engine/course.ts';
import { Mark } from '../../player/ink/Mark.tsx';
import type { Desk } from '../lot/desk.ts';
import type { Critique } from './useCritique.ts';

interface CritiqueLayerProps {
  desk: Desk;
  critique: Critique;
  role: StudioRole;
}

export function CritiqueLayer({ desk, critique, role }: CritiqueLayerProps): ReactNode {
  const frame = useFrameOnScreen(desk.controls.playback);
  if (critique.isHidden) return null;
  return critique.marks.map(({ view: { id }, figure, ranges, ...mark }, index) => {
    const isHere = mark.role === role && ranges.some((range) => contains(range, frame));
    return (
      isHere && (
        <Mark
          key={id}
          figure={figure}
          number={index + 1}
          look={id === critique.chosen ? 'chosen' : undefined}
        />
      )
    );
  });
}
