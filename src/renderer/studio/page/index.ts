export { EvidenceDialog, EvidenceLink } from './EvidenceDialog.tsx';
export { useRunningJob } from './Jobs.tsx';
export { Page, PendingPage } from './Page.tsx';
export { LoadedPicture, Poster, versioned } from './Poster.tsx';
export { linkTo, SharingSwitch, useSharing } from './SharingSwitch.tsx';
export { Siblings } from './Siblings.tsx';
export { AdviceNotes, AnswerStatus, Remarks, Status } from './Status.tsx';
export { When } from './When.tsx';
