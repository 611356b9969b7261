export { LotPage, type LotTab } from './LotPage.tsx';
export { Workbench } from './Workbench.tsx';
