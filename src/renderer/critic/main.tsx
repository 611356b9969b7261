import '../theme.css';
import './critic.css';
import type { ReactElement } from 'react';
import { createRoot } from 'react-dom/client';
import { CONTENTS_ELEMENT } from '../../common/review/index.ts';
import { guardDoubleClicks } from '../ui/index.ts';
import { HandedScreen } from './HandedScreen.tsx';
import { Packed } from './packet/Packed.tsx';
import { Served } from './Served.tsx';
import { recall, remember } from './storage.ts';
import { browserFault, Unfit } from './Unfit.tsx';

const packet = document.getElementById(CONTENTS_ELEMENT)?.textContent;
const fault = browserFault();
guardDoubleClicks();

createRoot(document.getElementById('root') as HTMLElement).render(
  fault ? <Unfit fault={fault} /> : packet ? <Packed packet={JSON.parse(packet)} /> : <Door />,
);

/** The page for the door that it was served from. A proxy may have put more of a path before that. */
function Door(): ReactElement {
  const door = location.pathname.split('/').at(-3);
  if (door === 'screen') return <HandedScreen />;
  return door === 'join' ? <Served base={`${browserKey()}/`} isDistant isPrivate /> : <Served base="" />;
}

/** What tells this browser from others. Plain http has no randomUUID. */
function browserKey(): string {
  const drawn = Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => (byte % 16).toString(16));
  const key = recall<string>('browser') ?? drawn.join('');
  remember('browser', key);
  return key;
}
