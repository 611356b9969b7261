export { HistoryTab } from './History.tsx';
