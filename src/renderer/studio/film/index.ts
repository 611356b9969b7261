export { FilmPage } from './FilmPage.tsx';
export { ShotSteps } from './ShotSteps.tsx';
export { DroppedTimeline } from './TimelineDialog.tsx';
