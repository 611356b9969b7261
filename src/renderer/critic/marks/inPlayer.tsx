import type { BlindRole } from '../../../common/review/watch.ts';
import type { PlayerProps } from '../../player/Player.tsx';
import { rangeOf } from './MarkEditor.tsx';
import { MarkLayer } from './MarkLayer.tsx';
import type { Marker } from './useMarker.ts';

/** The pictures are bare while the tray is shut, so that marks never get in the way of watching. */
export function inPlayer(
  marker: Marker,
): Pick<PlayerProps<BlindRole>, 'strip' | 'numbers' | 'labels' | 'controls' | 'layer' | 'ticks'> {
  const { takes } = marker.numbers;
  return {
    strip: marker.strip,
    numbers: takes.length > 0 && takes.every((number) => number !== null) ? takes : undefined,
    labels: marker.labels,
    controls: marker.controls,
    ticks: marker.marks.map(rangeOf),
    layer: (picture) => marker.tool && <MarkLayer marker={marker} picture={picture} />,
  };
}
