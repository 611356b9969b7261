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
import { startSaving } from './saving.ts';

// A file dropped beside its target would otherwise replace the studio.
for (const type of ['dragover', 'drop']) addEventListener(type, (event) => event.preventDefault());
// A page that Back revives from the browser's memory has not asked whether the screen is handed over.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
desktop?.onGo(navigate);
startSaving();

// The first click of a double click may put another button under the pointer, such as Stop. Nobody meant to press that.
let firstPressed: Element | null = null;
addEventListener(
  'click',
  (event) => {
    const pressed = (event.target as Element).closest('button, a');
    if (event.detail <= 1) firstPressed = pressed;
    else if (firstPressed && pressed !== firstPressed) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <Router hook={usePath} hrefs={(href) => `#${href}`}>
      <App />
    </Router>
  </QueryClientProvider>,
);
