import { desktop } from './desktop.ts';
import { navigate } from './location.ts';
import '../ui/theme.css';
import './studio.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { App } from './App.tsx';
import { usePath } from './location.ts';
import { queries } from './queries.ts';

// A file dropped beside its target would otherwise replace the studio.
for (const type of ['dragover', 'drop']) addEventListener(type, (event) => event.preventDefault());
// A page that Back revives from the browser's memory has not asked whether the screen is handed over.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
desktop?.onGo(navigate);

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <Router hook={usePath} hrefs={(href) => `#${href}`}>
      <App />
    </Router>
  </QueryClientProvider>,
);
