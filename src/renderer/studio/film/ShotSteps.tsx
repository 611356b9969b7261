import { ChevronLeft, ChevronRight, Clapperboard } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { CutShot } from '../../../common/film.ts';
import { withQuery } from '../client/index.ts';
import { useFilm } from './queries.ts';

interface ShotStepsProps {
  lotKey: string;
  /** The lot's open tab, which stays open from shot to shot. */
  tab: string;
  /** The take on the screen. */
  take: string | undefined;
}

/** On a lot's page: the shots on either side of it in the film, and a way to play it between them. */
export function ShotSteps({ lotKey, tab, take }: ShotStepsProps): ReactElement | null {
  const all = useFilm({ isLive: false }).data?.film?.cut.shots ?? [];
  const shots = all.filter(({ lot, id, name }) => lot && id === name);
  const index = shots.findIndex(({ lot }) => lot?.key === lotKey);
  if (index < 0 || all.length < 2) return null;
  const step = (words: string, shot: CutShot | undefined, icon: ReactElement): ReactElement =>
    shot ? (
      <Link
        href={`/lots/${shot.lot?.key}/${tab}`}
        className="button plain icon"
        aria-label={`${words}: ${shot.name}`}
        title={`${words}: ${shot.name}`}
      >
        {icon}
      </Link>
    ) : (
      <button type="button" className="button plain icon" aria-label={words} disabled>
        {icon}
      </button>
    );
  return (
    <nav className="shot-steps" aria-label="Shots of the film">
      {step('Previous shot', shots[index - 1], <ChevronLeft />)}
      <Link
        href={withQuery('/film', { shot: shots[index]?.id, take, between: 1 })}
        className="button plain icon"
        aria-label="Play between its neighbours"
        title="Play between its neighbours"
      >
        <Clapperboard />
      </Link>
      {step('Next shot', shots[index + 1], <ChevronRight />)}
    </nav>
  );
}
