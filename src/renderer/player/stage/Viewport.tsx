import { ChevronsLeftRight } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useRef } from 'react';
import { type Deck, useField } from '../deck.ts';
import type { Store } from '../engine/Store.ts';
import { CAPTION_HEIGHT } from '../view/arrange.ts';
import { mainPanel, type ScreenScene, titleOf, type View } from '../view/view.ts';
import { pictureRect, type ScreenSize } from '../view/zoom.ts';
import { ColourReadout, DrawingNote, ProxyLabel } from './captions.tsx';
import { listenForGestures } from './gestures.ts';

/** The owner's own marks on a panel. They fill a box that follows the picture's zoom and mirror. */
export type PictureLayer<Role extends string = string> = (role: Role) => ReactNode;

interface ScreenProps {
  deck: Deck;
  scene: ScreenScene;
  size: ScreenSize;
  layer: PictureLayer | undefined;
}

export function Viewport({ deck, scene, size, layer }: ScreenProps): ReactElement {
  const { view, labels, variant } = deck;
  const canvas = useRef<HTMLCanvasElement>(null);
  const zoom = useField(view, 'zoom');
  const mirrored = useField(view, 'mirrored');
  // Where two takes share a screen, the studio draws on the newer. A critic's mark must be plainly on one side.
  const isShared = scene.over && scene.over.blend !== 'overlay';
  const drawn = isShared ? variant === 'studio' && mainPanel([scene]) : (scene.over?.panel ?? scene.panel);
  const box = drawn && pictureRect(drawn, size, zoom);
  const { role, width, height } = scene.panel;
  const title = titleOf(scene, labels);

  useEffect(() => {
    if (!canvas.current) return undefined;
    return listenForGestures(canvas.current, { width, height }, view, variant === 'critic');
  }, [width, height, view, variant]);

  return (
    <figure className="player-screen" style={{ width: size.width }}>
      <figcaption style={{ height: CAPTION_HEIGHT }}>
        <span className="player-title">{title}</span>
        {variant === 'studio' && !scene.over && <DrawingNote deck={deck} role={role} />}
        {variant === 'studio' && <ColourReadout deck={deck} scene={scene} canvas={canvas} />}
        <ProxyLabel deck={deck} scene={scene} />
        {!scene.over && deck.panelTools?.(role)}
      </figcaption>
      <div className="player-picture" style={{ height: size.height }}>
        <canvas ref={canvas} role="img" aria-label={title} data-zoomed={zoom.scale > 1} />
        {layer && drawn && box && (
          <div className="player-layer" data-mirrored={mirrored}>
            <div style={{ left: box.x, top: box.y, width: box.width, height: box.height }}>
              {layer(drawn.role)}
            </div>
          </div>
        )}
        {scene.over?.blend === 'wipe' && <WipeHandle view={view} />}
      </div>
    </figure>
  );
}

/** A native slider across the picture, of which only the thumb takes the pointer. */
function WipeHandle({ view }: { view: Store<View> }): ReactElement {
  const wipe = useField(view, 'wipe');
  return (
    <div className="player-wipe">
      <input
        type="range"
        aria-label="Wipe position"
        step={0.5}
        value={wipe * 100}
        onChange={(event) => view.set({ wipe: event.target.valueAsNumber / 100 })}
        onPointerUp={(event) => event.currentTarget.blur()}
      />
      <div className="player-wipe-line" style={{ left: `${wipe * 100}%` }}>
        <ChevronsLeftRight />
      </div>
    </div>
  );
}
