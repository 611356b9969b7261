export {
  everyInvitation,
  givesWay,
  isFree,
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
  inviteAllByLink,
  inviteByLink,
  inviteToFreeSeat,
  type LinkRequest,
  nameOfSeated,
  openSeatsOf,
  reissue,
  requireInvitation,
  revoke,
  revokeIn,
  seatNamed,
  viewInvitation,
  viewInvitationsTo,
} from './invitations.ts';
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
  showCloseUp,
  showStrip,
} from './seats.ts';
export { claim, invitationOfToken, linkPath, requireClaimant, tokenOf, trialsOf } from './tokens.ts';
export {
  copyIntoLot,
  MAX_VERDICT_BYTES,
  NOTE_QUESTIONS,
  parseVerdict,
  requireWatched,
  rolesShown,
  storeVerdict,
  takeVerdict,
} from './verdicts.ts';
