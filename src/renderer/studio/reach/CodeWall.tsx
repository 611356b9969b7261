import type { ReactElement } from 'react';
import type { InvitationView } from '../../../common/review/reach.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { InvitationStatus } from './InvitationStatus.tsx';
import { QrCode } from './QrCode.tsx';
import { linkTo, useSharing } from './queries.ts';
import { SharingSwitch } from './SharingSwitch.tsx';
import './reach.css';

interface CodeWallProps {
  links: { whose: string; invitation: InvitationView }[];
  onClose: () => void;
}

/** Every link's code at once, for a room to scan. It covers the studio, and a used code gives way to its state. */
export function CodeWall({ links, onClose }: CodeWallProps): ReactElement {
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
