export { FilmPage } from './FilmPage.tsx';
export { ShotSteps } from './ShotSteps.tsx';
