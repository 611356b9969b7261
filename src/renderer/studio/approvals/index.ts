export { Decide, useDeciding } from './Decide.tsx';
export { StateBadge } from './StateBadge.tsx';
