import '../ui/theme.css';
import './critic.css';
import { createRoot } from 'react-dom/client';
import { Served } from './Served.tsx';

createRoot(document.getElementById('root') as HTMLElement).render(<Served />);
