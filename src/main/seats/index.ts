export { NOTE_QUESTIONS } from './answers.ts';
export {
  everyInvitation,
  givesWay,
  isLive,
  latestInvitationTo,
  liveInvitationTo,
  readInvitation,
  requireVacancy,
} from './invitation-files.ts';
export {
  type InvitationTerms,
  invitationsTo,
  invite,
  inviteToFreeSeat,
  openSeatsOf,
  reissue,
  requireInvitation,
  revoke,
  viewInvitation,
  viewInvitationsTo,
} from './invitations.ts';
export { inviteAllByLink, inviteByLink, type LinkRequest, revokeIn, seatNamed } from './links.ts';
export { giveName } from './names.ts';
export {
  beginTurn,
  endTurn,
  isDone,
  nextInQueue,
  noteProgress,
  type Queue,
  queueStanding,
  type Turn,
} from './screen-queue.ts';
export {
  briefFor,
  findSeat,
  type LotOfRound,
  noSuchSeat,
  openSeat,
  type Seat,
  SeatRefusal,
  seatAt,
  seatOfToken,
  showStrip,
} from './seats.ts';
export { claim, invitationOfToken, linkPath, requireClaimant, tokenOf, trialsOf } from './tokens.ts';
export {
  copyIntoLot,
  MAX_VERDICT_BYTES,
  parseVerdict,
  requireWatched,
  rolesShown,
  storeVerdict,
  takeVerdict,
} from './verdicts.ts';
