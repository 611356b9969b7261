export { HandInPage, openHandIn } from './HandInPage.tsx';
export { ScreeningPage } from './ScreeningPage.tsx';
export { Screenings } from './Screenings.tsx';
