export { HandOverButton, handOver } from './HandOverButton.tsx';
export { InvitationLink, InvitationStatus, QrCode } from './InvitationLink.tsx';
export { Seats, useInvitations } from './Seats.tsx';
