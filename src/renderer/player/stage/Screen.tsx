import { type ReactElement, type ReactNode, useEffect, useRef } from 'react';
import { type Deck, useField } from '../deck.ts';
import { CAPTION_HEIGHT } from '../view/arrange.ts';
import { listenForGestures } from '../view/gestures.ts';
import { type Scene, titleOf } from '../view/view.ts';
import { place, type Size } from '../view/zoom.ts';
import { DrawingNote } from './DrawingNote.tsx';
import { WipeHandle } from './WipeHandle.tsx';

/** The owner's own marks on a panel. They fill a box that follows the picture's zoom and mirror. */
export type Layer<Role extends string = string> = (role: Role) => ReactNode;

interface ScreenProps {
  deck: Deck;
  scene: Scene;
  size: Size;
  layer: Layer | undefined;
}

export function Screen({ deck, scene, size, layer }: ScreenProps): ReactElement {
  const { view, labels, variant } = deck;
  const canvas = useRef<HTMLCanvasElement>(null);
  const zoom = useField(view, 'zoom');
  const mirrored = useField(view, 'mirrored');
  const drawn = scene.over?.blend === 'overlay' ? scene.over.panel : scene.over ? null : scene.panel;
  const box = drawn && place(drawn, size, zoom);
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
