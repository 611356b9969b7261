import { Printer } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ScreeningView } from '../../../common/review/screening.ts';
import { SHEET_ADVICE } from '../../../common/review/screening-words.ts';
import { listed } from '../../../common/words.ts';
import { Page } from '../Page.tsx';
import { QrCode } from '../reach/QrCode.tsx';
import { linkTo, useSharing } from '../reach/queries.ts';
import { SharingSwitch } from '../reach/SharingSwitch.tsx';
import { pageOf } from './queries.ts';

/** Everyone's name and code, to show to the room or to print. No shot is in sight. */
export function Sheet({ view: { name, people } }: { view: ScreeningView }): ReactElement {
  const sharing = useSharing();
  const without = people.filter(({ invitation }) => !invitation?.path).map((person) => person.name);
  const links = people.flatMap(({ name, invitation }) =>
    invitation?.path ? { name, url: linkTo(invitation.path, sharing) } : [],
  );
  const printButton = (
    <button type="button" className="button" disabled={!sharing?.url} onClick={() => print()}>
      <Printer />
      Print
    </button>
  );
  return (
    <Page title="Links and codes" parent={{ title: name, href: pageOf(name) }} actions={printButton}>
      <main className="screening link-sheet">
        <SharingSwitch />
        <p>{sharing?.url ? SHEET_ADVICE : 'Start sharing to see the codes.'}</p>
        <ul className="plain-list">
          {links.map(({ name, url }) => (
            <li key={name}>
              <h2 dir="auto">{name}</h2>
              {sharing?.url && <QrCode url={url} />}
              <small>{url}</small>
            </li>
          ))}
        </ul>
        {without.length > 0 && <p className="quiet">With no link: {listed(without)}.</p>}
      </main>
    </Page>
  );
}
