import { type Context, Hono } from 'hono';
import type { Invitation } from '../../../common/formats/invitation.ts';
import type { SittingPlan } from '../../../common/review/index.ts';
import { claim, invitationOfToken, noSuchSeat, requireClaimant } from '../../seats/index.ts';
import { answerCritic } from '../errors.ts';
import { pageRoutes } from '../files.ts';
import type { Workspace } from '../workspace.ts';
import { type Guest, planFor, sittingRoutes } from './sitting.ts';

const keyOf = (c: Context): string => c.req.param('key') ?? '';
const tokenIn = (c: Context): string => c.req.param('token') ?? '';

/** /join/TOKEN/: an invitation's link. Only a POST claims it, and a chat app's preview sends none. */
export function linkDoor(workspace: Workspace): Hono {
  return (
    new Hono()
      // The page is the same for every link and holds no secret, so it can explain a dead one.
      .route('/', pageRoutes('critic'))
      .route('/:key{[0-9a-f]{32}}', browserRoutes(workspace))
      .onError(answerCritic)
  );
}

/** Every door has these routes, but for `claim`, which no other door's plan calls for. */
export type SittingRoutes = ReturnType<typeof browserRoutes>;

// biome-ignore lint/nursery/useExplicitReturnType: the page's client is inferred from it.
function browserRoutes(workspace: Workspace) {
  const admit = async (c: Context): Promise<Guest> => {
    const invitation = await linkOf(c);
    requireClaimant(invitation, keyOf(c));
    return { ...invitation, isDistant: true };
  };
  return new Hono()
    .get('/sitting', async (c) => {
      const invitation = await linkOf(c);
      const unclaimed = invitation.claim === null;
      if (!unclaimed) requireClaimant(invitation, keyOf(c));
      return c.json<SittingPlan>({ ...(await planFor(invitation)), unclaimed });
    })
    .post('/claim', async (c) => {
      await linkOf(c);
      return c.json(await planFor(await claim(tokenIn(c), keyOf(c))));
    })
    .route('/', sittingRoutes(workspace, admit));
}

/** A packet holds a token too, and that opens no link. */
async function linkOf(c: Context): Promise<Invitation> {
  const invitation = await invitationOfToken(tokenIn(c));
  if (invitation.via === 'link') return invitation;
  throw noSuchSeat();
}
