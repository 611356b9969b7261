// A page that holds the player as its owners do. Tests call `mount(props)` and read `shown`.
import '../../../src/renderer/theme.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Player } from '../../../src/renderer/player/Player.tsx';

const root = createRoot(document.getElementById('root'));
const FRAMES = { studio: { height: '100vh' }, critic: { maxWidth: 1200, margin: 'auto' } };

window.shown = [];
window.mount = (props) =>
  root.render(
    <StrictMode>
      <h1 className="visually-hidden">Player harness</h1>
      <div style={FRAMES[props.variant]}>
        <Player
          {...props}
          closeUp={props.closeUps && ((frame) => props.closeUps + frame)}
          onShow={(showing) => window.shown.push({ ...showing, ...window.inspect?.() })}
        />
      </div>
      {props.variant === 'critic' && (
        <form style={{ padding: '24px 24px 150vh' }}>
          <input aria-label="Note" />
          <input type="radio" name="side" aria-label="Prefer A" />
          <input type="radio" name="side" aria-label="Prefer B" />
        </form>
      )}
    </StrictMode>,
  );
