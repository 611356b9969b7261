import { TriangleAlert } from 'lucide-react';
import {
  type ReactElement,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from 'react';
import type { ShownFrame } from '../../../common/review/index.ts';
import type { Panel } from '../../../common/strip.ts';
import { useSize } from '../../ui/index.ts';
import { type Deck, picturesOf, useField } from '../deck.ts';
import type { Presentation } from '../engine/Playback.ts';
import { arrangeCritic, arrangeStudio, GAP } from '../view/arrange.ts';
import { type FramePictures, paint, picturesIn } from '../view/paint.ts';
import { aspectOf, mainPanel, panelsIn, type ScreenScene, scenesFor } from '../view/view.ts';
import { actualScale, FIT, panned, pictureRect, type ScreenSize, type Zoom } from '../view/zoom.ts';
import { type PictureLayer, Viewport } from './Viewport.tsx';
import './Stage.css';

interface StageProps {
  deck: Deck;
  onShow: (shown: ShownFrame) => void;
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

const STILL = { x: 0, y: 0 };

/** Lays out the screens and paints them. A new frame goes straight to the canvases, past React. */
export function Stage({ deck, onShow, onRetry, layer }: StageProps): ReactElement {
  const { playback, view, strip } = deck;
  const room = useRef<HTMLDivElement>(null);
  const holder = useRef<HTMLDivElement>(null);
  const reported = useRef<Presentation>(undefined);
  const drawn = useRef<(ImageBitmap | undefined)[]>([]);
  const mode = useField(view, 'mode');
  const role = useField(view, 'role');
  const rival = useField(view, 'rival');
  const failure = useField(playback, 'failure');
  const loading = useSyncExternalStore(playback.subscribe, () => !playback.state.presented) && !failure;
  const lagsOn = useSyncExternalStore(playback.subscribe, () => {
    const { direction, frame, presented } = playback.state;
    return direction === 0 && presented?.frame !== frame ? presented?.frame : undefined;
  });
  const isClose = useSyncExternalStore(view.subscribe, () => isZoomed(view.state.zoom));
  const scenes = scenesFor({ mode, role, rival }, strip.panels);
  const roomSize = useSize(room);
  const arrange = deck.variant === 'studio' ? arrangeStudio : arrangeCritic;
  const { screens, columns, width } = arrange(scenes.map(aspectOf), roomSize, mode, isClose);

  const ratio = usePixelRatio();
  const pixels = screens.map((size) => ({
    width: Math.round(size.width * ratio),
    height: Math.round(size.height * ratio),
  }));

  /** A panel that is out of sight would come up on the first screen. */
  const screenOf = (panel: Panel): ScreenSize =>
    pixels[scenes.findIndex((scene) => panelsIn(scene).includes(panel))] ?? (pixels[0] as ScreenSize);

  const followView = useEffectEvent(() => {
    if (roomSize.width === 0) return;
    const { zoom, backdrop, channel, stops } = view.state;
    const main = mainPanel(scenes);
    const scale = actualScale(main, screenOf(main));
    // A change of view comes here before the screens are laid out for it.
    const isLaidOut = view.state.mode === mode && view.state.role === role && isZoomed(zoom) === isClose;
    if (!isLaidOut) return;
    if (zoom.isActualSize && zoom.scale !== scale)
      return view.set({ zoom: panned({ ...zoom, scale }, STILL) });
    const heightsAt = (at: Zoom): Record<string, number> =>
      Object.fromEntries(
        strip.panels.map((panel) => [panel.role, Math.round(pictureRect(panel, screenOf(panel), at).height)]),
      );
    playback.setDisplay({
      heights: heightsAt(zoom),
      keepsAlpha: backdrop !== 'white' || channel !== 'all' || stops !== 0,
      isZoomed: isClose,
    });
    const fitted = heightsAt(FIT);
    if (JSON.stringify(fitted) !== JSON.stringify(view.state.fitted)) view.set({ fitted });
    repaint();
  });

  const repaint = useEffectEvent(() => {
    const { presented } = playback.state;
    if (!presented || roomSize.width === 0) return;
    const canvases = holder.current?.querySelectorAll('canvas') ?? [];
    const pictures = picturesOf(deck);
    drawn.current = bitmapsIn(scenes, pictures);
    const visible = scenes.flatMap((scene, index) => {
      const [canvas, size] = [canvases[index], pixels[index]];
      if (!canvas || !size) return [];
      const painted = paint(canvas, size, scene, view.state, pictures);
      const plain = painted && !scene.over && view.state.zoom.scale === 1;
      return plain && inSight(canvas, scene.panel) ? scene.panel.role : [];
    });
    if (reported.current === presented) return;
    reported.current = presented;
    onShow({ ...presented, visible });
  });

  const followPlayback = useEffectEvent(() => {
    const isNewFrame = playback.state.presented !== reported.current;
    const isBetter = (): boolean =>
      bitmapsIn(scenes, picturesOf(deck)).some((bitmap, index) => bitmap !== drawn.current[index]);
    if (isNewFrame || (playback.state.direction === 0 && isBetter())) repaint();
  });

  useLayoutEffect(() => followView());
  useLayoutEffect(() => view.subscribe(() => followView()), [view]);
  useLayoutEffect(() => playback.subscribe(() => followPlayback()), [playback]);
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
          <Viewport
            // biome-ignore lint/suspicious/noArrayIndexKey: a screen keeps its canvas when its scene changes.
            key={index}
            deck={deck}
            scene={scene}
            size={inCssPixels(pixels[index] ?? roomSize, ratio)}
            layer={layer}
          />
        ))}
      </div>
      {(loading || (lagsOn !== undefined && !failure)) && (
        // The key puts it off for as long as a scrub keeps bringing pictures.
        <progress key={lagsOn} className="player-loading" aria-label="Loading the pictures" />
      )}
      {failure && (
        <div className="player-failure" role="alert">
          <TriangleAlert />
          <p>{failure}</p>
          <button type="button" className="button" onClick={onRetry}>
            Try again
          </button>
        </div>
      )}
    </div>
  );
}

function isZoomed({ scale, isActualSize = false }: Zoom): boolean {
  return scale > 1 || isActualSize;
}

/** A canvas that is not a whole number of the screen's pixels would be resampled. */
function inCssPixels({ width, height }: ScreenSize, ratio: number): ScreenSize {
  return { width: width / ratio, height: height / ratio };
}

/** It changes with the browser's zoom, and when the window moves to another screen. */
function usePixelRatio(): number {
  const [ratio, setRatio] = useState(devicePixelRatio);
  useEffect(() => {
    const query = matchMedia(`(resolution: ${ratio}dppx)`);
    query.onchange = () => setRatio(devicePixelRatio);
    return () => {
      query.onchange = null;
    };
  }, [ratio]);
  return ratio;
}

function bitmapsIn(scenes: ScreenScene[], pictures: FramePictures): (ImageBitmap | undefined)[] {
  return scenes.flatMap((scene) => picturesIn(scene, pictures).map((picture) => picture?.bitmap));
}

/** Whether a fitted picture can be seen: not in a hidden tab, scrolled or pinched away, or under anything. */
function inSight(canvas: HTMLCanvasElement, picture: ScreenSize): boolean {
  if (document.hidden || !visualViewport) return false;
  const { offsetLeft, offsetTop, width, height } = visualViewport;
  const screen = canvas.getBoundingClientRect();
  const placed = pictureRect(picture, screen, FIT);
  return PROBES.every(([across, down]) => {
    const x = screen.x + placed.x + across * placed.width;
    const y = screen.y + placed.y + down * placed.height;
    const inViewport =
      x >= offsetLeft && x <= offsetLeft + width && y >= offsetTop && y <= offsetTop + height;
    return inViewport && document.elementFromPoint(x, y) === canvas;
  });
}
