export { LotPage } from './LotPage.tsx';
