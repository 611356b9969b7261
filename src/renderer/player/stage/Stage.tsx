import { TriangleAlert } from 'lucide-react';
import { type ReactElement, useEffectEvent, useLayoutEffect, useRef, useSyncExternalStore } from 'react';
import type { ShownFrame } from '../../../common/review/index.ts';
import { useSize } from '../../ui/index.ts';
import { type Deck, picturesOf, useField } from '../deck.ts';
import type { Presentation } from '../engine/Playback.ts';
import { arrangeCritic, arrangeStudio, GAP } from '../view/arrange.ts';
import { paint } from '../view/paint.ts';
import { aspectOf, scenesFor } from '../view/view.ts';
import { FIT, place, type ScreenSize } from '../view/zoom.ts';
import { type PictureLayer, Viewport } from './Viewport.tsx';
import './Stage.css';

interface StageProps {
  deck: Deck;
  onShow: (showing: ShownFrame) => void;
  onRetry: () => void;
  layer: PictureLayer | undefined;
}

/** The middle of a picture, and a point a little inside each corner. */
const PROBES = [
  [0.5, 0.5],
  [0.1, 0.1],
  [0.9, 0.1],
  [0.1, 0.9],
  [0.9, 0.9],
] as const;

/** Lays out the screens and paints them. A new frame goes straight to the canvases, past React. */
export function Stage({ deck, onShow, onRetry, layer }: StageProps): ReactElement {
  const { playback, view, strip } = deck;
  const room = useRef<HTMLDivElement>(null);
  const holder = useRef<HTMLDivElement>(null);
  const reported = useRef<Presentation>(undefined);
  const mode = useField(view, 'mode');
  const role = useField(view, 'role');
  const failed = useField(playback, 'failed');
  const loading = useSyncExternalStore(playback.subscribe, () => !playback.state.presented) && !failed;
  const scenes = scenesFor({ mode, role }, strip.panels);
  const roomSize = useSize(room);
  const arrange = deck.variant === 'studio' ? arrangeStudio : arrangeCritic;
  const { screens, columns, width } = arrange(scenes.map(aspectOf), roomSize, mode);

  const repaint = useEffectEvent(() => {
    const { presented } = playback.state;
    if (!presented || roomSize.width === 0) return;
    const canvases = holder.current?.querySelectorAll('canvas') ?? [];
    const visible = scenes.flatMap((scene, index) => {
      const [canvas, size] = [canvases[index], screens[index]];
      if (!canvas || !size) return [];
      const pixels = {
        width: Math.round(size.width * devicePixelRatio),
        height: Math.round(size.height * devicePixelRatio),
      };
      const painted = paint(canvas, pixels, scene, view.state, picturesOf(deck));
      const plain = painted && !scene.over && view.state.zoom.scale === 1;
      return plain && inSight(canvas, scene.panel) ? scene.panel.role : [];
    });
    if (reported.current === presented) return;
    reported.current = presented;
    onShow({ ...presented, visible });
  });

  useLayoutEffect(() => repaint());
  useLayoutEffect(() => view.subscribe(() => repaint()), [view]);
  useLayoutEffect(() => {
    return playback.subscribe(() => {
      if (playback.state.presented !== reported.current) repaint();
    });
  }, [playback]);
  useLayoutEffect(() => {
    if (!mode) view.set({ natural: columns > 1 ? 'side' : 'stacked' });
  }, [view, mode, columns]);

  return (
    <div className="player-stage" aria-busy={loading}>
      <div ref={room} className="player-room" />
      <div
        ref={holder}
        className="player-screens"
        style={{ gap: GAP, width, flexDirection: columns > 1 ? 'row' : 'column' }}
      >
        {scenes.map((scene, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a screen keeps its canvas when its scene changes.
          <Viewport key={index} deck={deck} scene={scene} size={screens[index] ?? roomSize} layer={layer} />
        ))}
      </div>
      {loading && <progress className="player-loading" aria-label="Loading the pictures" />}
      {failed && (
        <div className="player-failure" role="alert">
          <TriangleAlert />
          <p>The pictures could not be loaded. The connection was lost, or this browser cannot play H.264.</p>
          <button type="button" className="button" onClick={onRetry}>
            Try again
          </button>
        </div>
      )}
    </div>
  );
}

/** Whether a fitted picture can be seen: not in a hidden tab, scrolled or pinched away, or under anything. */
function inSight(canvas: HTMLCanvasElement, picture: ScreenSize): boolean {
  if (document.hidden || !visualViewport) return false;
  const { offsetLeft, offsetTop, width, height } = visualViewport;
  const screen = canvas.getBoundingClientRect();
  const placed = place(picture, screen, FIT);
  return PROBES.every(([across, down]) => {
    const x = screen.x + placed.x + across * placed.width;
    const y = screen.y + placed.y + down * placed.height;
    const inViewport =
      x >= offsetLeft && x <= offsetLeft + width && y >= offsetTop && y <= offsetTop + height;
    return inViewport && document.elementFromPoint(x, y) === canvas;
  });
}
