export { ApprovalList } from './ApprovalList.tsx';
export { Decide, useDeciding } from './Decide.tsx';
export { StateBadge } from './StateBadge.tsx';
