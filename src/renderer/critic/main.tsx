import '../ui/theme.css';
import './critic.css';
import { createRoot } from 'react-dom/client';
import { Seat } from './Seat.tsx';

createRoot(document.getElementById('root') as HTMLElement).render(<Seat />);
