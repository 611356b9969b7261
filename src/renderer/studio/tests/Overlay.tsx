import type { ReactElement } from 'react';
import type { Layer } from '../../../common/formats/measurements.ts';
import { distance, minus, plus, type Stroke, scaled } from '../../../common/geometry.ts';
import type { TakeRole } from '../../../common/strip.ts';
import { type Desk, useOwnFrame } from '../desk/index.ts';
import { curvePath, dotsOf } from './chart.ts';
import type { Playhead } from './playhead.ts';
import { layersOn, spotOf } from './spot.ts';
import './plot.css';

/** How far a tick reaches to each side, as a share of the picture's longer side. */
const TICK_REACH = 0.008;
/** More dots than this are a region, and are drawn small enough to see the ink between them. */
const MANY_POINTS = 30;
const TONES = ['source', 'take', 'fault'];

interface OverlayProps {
  desk: Desk;
  role: TakeRole;
  layers: Layer[];
  size: { width: number; height: number };
}

/** What a test found on the frame that a panel shows. */
export function Overlay({ desk, role, layers, size: { width, height } }: OverlayProps): ReactElement {
  const frame = useOwnFrame(desk, role);
  const shown = layersOn(layers, frame).sort((a, b) => heightOf(a) - heightOf(b));
  const spot = spotOf(shown, { width, height });
  return (
    <svg className="overlay" viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none" aria-hidden>
      {spot && <circle cx={spot.centre[0]} cy={spot.centre[1]} r={spot.radius} />}
      {shown.map((layer) => (
        <LayerShape key={layers.indexOf(layer)} layer={layer} reach={Math.max(width, height) * TICK_REACH} />
      ))}
    </svg>
  );
}

/** What the legend draws, in each layer's manner. */
const SAMPLE: Stroke = [5, 14, 23].map((x) => [x, 9]);

/** Names the layers. One that is on other frames leads to the next of them. */
export function Legend({ layers, playhead }: { layers: Layer[]; playhead: Playhead }): ReactElement {
  return (
    <ul className="legend" aria-label="Drawn over the take">
      {[...Map.groupBy(layers, ({ label }) => label)].map(([label, alike]) => {
        const first = alike[0] as Layer;
        const next = alike.find(({ frame }) => frame !== null && frame > playhead.frame) ?? first;
        return (
          <li key={label}>
            <svg width={28} height={18} aria-hidden>
              <LayerShape layer={{ ...first, strokes: [SAMPLE] }} reach={4} />
            </svg>
            {layersOn(alike, playhead.frame).length > 0 ? (
              label
            ) : (
              <button type="button" title="On another frame" onClick={() => playhead.seek(next.frame ?? 0)}>
                {label}
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}

/** Cased in white, so that it reads on ink and on footage as it does on paper. */
function LayerShape({
  layer: { tone, shape, strokes },
  reach,
}: {
  layer: Layer;
  reach: number;
}): ReactElement {
  const ticks = shape === 'ticks' ? strokes.flatMap((stroke) => ticksAlong(stroke, reach)) : [];
  const path = shape === 'dots' ? dotsOf(strokes.flat()) : curvePath([...strokes, ...ticks]);
  return (
    <g
      className="mark"
      data-tone={tone}
      data-shape={shape}
      data-is-dense={strokes.flat().length > MANY_POINTS}
    >
      <path className="casing" d={path} />
      <path d={path} />
    </g>
  );
}

/** A spacing chart: a tick across the path at each point. */
function ticksAlong(stroke: Stroke, reach: number): Stroke[] {
  return stroke.map((point, index) => {
    const [dx, dy] = minus(stroke[index + 1] ?? point, stroke[index - 1] ?? point);
    const length = distance([dx, dy]);
    const across = scaled(length > 0 ? [-dy / length, dx / length] : [0, 1], reach);
    return [minus(point, across), plus(point, across)];
  });
}

/** What is wrong lies on top, but a line never hides a dot. */
function heightOf({ shape, tone }: Layer): number {
  return (shape === 'dots' ? TONES.length : 0) + TONES.indexOf(tone);
}
