import '../ui/theme.css';
import './critic.css';
import { createRoot } from 'react-dom/client';
import { CONTENTS_ELEMENT } from '../../common/review/packets.ts';
import { Door } from './doors/Door.tsx';
import { Packed } from './packet/Packed.tsx';

const packet = document.getElementById(CONTENTS_ELEMENT)?.textContent;

createRoot(document.getElementById('root') as HTMLElement).render(
  packet ? <Packed packet={JSON.parse(packet)} /> : <Door />,
);
