// Invitations as their host sees them. Nothing here shows a side or an answer.
import type { Invitation } from '../../../common/formats/invitation.ts';
import type { InvitationState, InvitationView } from '../../../common/review/reach.ts';
import { linkPath } from './admission.ts';
import { invitationsTo } from './invitations.ts';
import { givesWay, isAnswered, isLive } from './vacancy.ts';

export async function viewInvitation(invitation: Invitation): Promise<InvitationView> {
  const { id, via, name, places } = invitation;
  const answered = (await Promise.all(places.map(isAnswered))).filter(Boolean).length;
  const path = via === 'link' && isLive(invitation) ? linkPath(invitation) : null;
  return {
    id,
    via,
    name,
    places,
    state: stateOf(invitation, answered),
    answered,
    path,
    is_spare: givesWay(invitation),
  };
}

/** A turn at the studio's screen leaves nothing to show once it is over. */
export async function viewInvitationsTo(round: string): Promise<InvitationView[]> {
  const shown = (await invitationsTo(round)).filter((each) => each.via !== 'screen' || isLive(each));
  return Promise.all(shown.map(viewInvitation));
}

function stateOf(invitation: Invitation, answered: number): InvitationState {
  if (answered === invitation.places.length) return 'answered';
  if (!isLive(invitation)) return 'revoked';
  return answered > 0 || invitation.claim !== null || invitation.via === 'screen' ? 'opened' : 'invited';
}
