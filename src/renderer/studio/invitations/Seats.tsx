import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import type { InvitationView, Seating } from '../../../common/review/index.ts';
import { Dialog, InputField } from '../../ui/index.ts';
import { follow, LOOK_AGAIN_MS, queryOf, roundApi, TaskState, useTask } from '../client/index.ts';
import { TaskDialog } from '../forms/index.ts';
import { linkTo, SharingSwitch, useSharing } from '../page/index.ts';
import { HandOverButton } from './HandOverButton.tsx';
import { InvitationDialog, InvitationLink, InvitationStatus, QrCode } from './InvitationLink.tsx';

type Opened = 'naming' | 'wall' | { seat: string } | null;

interface SeatsProps {
  lotKey: string;
  round: Seating;
  /** Whether a critic can answer on the studio's own screen. */
  canHandOver?: boolean;
}

interface CodeWallProps {
  links: { whose: string; invitation: InvitationView }[];
  onClose: () => void;
}

/** The seats of an open round or ranking, and the ways to get a critic into one. */
export function Seats({
  lotKey,
  round: { round, seats, pairs_each },
  canHandOver,
}: SeatsProps): ReactElement {
  const { data: invitations = [] } = useInvitations(lotKey, round);
  const [opened, setOpened] = useState<Opened>(null);
  const task = useTask();
  const param = { lot: lotKey, round };
  const bySeat = new Map(invitations.map((each) => [seatIn(each, round), each]));
  const rows = seats.map(({ id, answered, reserved_for, pairs_answered }) => {
    const invitation = bySeat.get(id);
    const name = invitation?.name ?? reserved_for;
    const whose = name ?? `seat ${id.slice(1)}`;
    return { id, answered, pairs_answered, invitation, name, reserved_for, whose };
  });
  const hasFree = rows.some(
    ({ answered, pairs_answered, invitation, reserved_for }) =>
      !(answered || pairs_answered || reserved_for) &&
      (!invitation || invitation.is_spare || invitation.state === 'revoked'),
  );
  const links = rows.flatMap(({ invitation, whose }) => (invitation?.path ? { invitation, whose } : []));
  const shown = rows.find(({ id }) => opened instanceof Object && id === opened.seat);
  const close = (): void => setOpened(null);
  const showWall = (): void =>
    task.start('Making links', (work) =>
      follow(roundApi.invitations.all.$post({ param }), work).then(() => setOpened('wall')),
    );
  return (
    <>
      <ul className="plain-list seats">
        {rows.map(({ id, answered, pairs_answered, invitation, name, whose }) => (
          <li key={id}>
            <bdi className="figures">{name ?? `Seat ${id.slice(1)}`}</bdi>
            {!answered && !!pairs_answered && (
              <span className="quiet figures">
                {pairs_answered} of {pairs_each}
              </span>
            )}
            {answered || invitation ? (
              <InvitationStatus state={answered || !invitation ? 'answered' : invitation.state} />
            ) : (
              <span className="quiet">{name ? 'Reserved' : 'Free'}</span>
            )}
            {invitation && <InvitationLink invitation={invitation} whose={whose} />}
            {canHandOver && !answered && (
              <HandOverButton sitter={{ lot: lotKey, round, seat: id }} whose={whose} />
            )}
          </li>
        ))}
      </ul>
      {canHandOver && hasFree && <HandOverButton sitter={{ lot: lotKey, round }} />}
      <div className="joined-buttons">
        {hasFree && (
          <button type="button" className="button" onClick={() => setOpened('naming')}>
            Invite by link
          </button>
        )}
        {seats.length > 1 && (hasFree || links.length > 0) && (
          <button type="button" className="button" onClick={showWall}>
            Codes for the room
          </button>
        )}
      </div>
      <TaskState task={task} />
      {opened === 'naming' && (
        <TaskDialog
          title="Invite a critic by link"
          submitLabel="Make the link"
          onSubmit={async (typed, work) => {
            const made = await follow(
              roundApi.invitations.$post({ param, json: { name: typed('name') } }),
              work,
            );
            setOpened({ seat: seatIn(made, round) });
          }}
          onClose={() => setOpened((now) => (now === 'naming' ? null : now))}
        >
          <InputField
            label="The critic's name"
            hint="Optional. Without one, the critic is asked."
            name="name"
            maxLength={200}
          />
        </TaskDialog>
      )}
      {opened === 'wall' && <CodeWall links={links} onClose={close} />}
      {shown?.invitation && (
        <InvitationDialog invitation={shown.invitation} whose={shown.whose} onClose={close} />
      )}
    </>
  );
}

function seatIn({ places }: InvitationView, round: string): string {
  return places.find((place) => place.round === round)?.seat ?? '';
}

/** Every link's code at once, for a room to scan. It covers the studio, and a used code gives way to its state. */
function CodeWall({ links, onClose }: CodeWallProps): ReactElement {
  const sharing = useSharing();
  return (
    <Dialog title="Scan one code each" onClose={onClose}>
      {!sharing?.url && <SharingSwitch />}
      <ul className="plain-list code-wall">
        {links.map(({ whose, invitation: { id, path, state } }) => (
          <li key={id}>
            {path && state === 'invited' && sharing?.url ? (
              <QrCode url={linkTo(path, sharing)} />
            ) : (
              <InvitationStatus state={state} />
            )}
            <bdi>{whose}</bdi>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

export function useInvitations(lot: string, round: string): UseQueryResult<InvitationView[]> {
  return useQuery({
    ...queryOf(roundApi.invitations, { param: { lot, round } }),
    refetchInterval: LOOK_AGAIN_MS,
  });
}
