import { sum } from '../../../common/statistics.ts';
import type { Mode } from './view.ts';
import type { ScreenSize } from './zoom.ts';

export const GAP = 6;
export const CAPTION_HEIGHT = 26;
const PHONE_WIDTH = 600;

export interface Arrangement {
  screens: ScreenSize[];
  columns: number;
  /** Of the widest row. */
  width: number;
}

/** The studio's pictures all fit the room. One alone gets the whole of it, and a row that is zoomed into its whole height. */
export function arrangeStudio(
  aspects: number[],
  room: ScreenSize,
  mode: Mode | undefined,
  isZoomed: boolean = false,
): Arrangement {
  if (aspects.length === 1) {
    return { screens: [{ ...room, height: room.height - CAPTION_HEIGHT }], columns: 1, width: room.width };
  }
  const across = mode === 'stacked' ? [] : aspects.slice(1).map((_, fewer) => aspects.length - fewer);
  const fitted = largest(aspects, room, mode === 'side' ? across : [...across, 1]);
  if (!isZoomed || fitted.columns < aspects.length) return fitted;
  return {
    ...fitted,
    screens: fitted.screens.map(({ width }) => ({ width, height: room.height - CAPTION_HEIGHT })),
  };
}

/** The critic's page scrolls, so stacked pictures do not share the height: each is as large as the room. */
export function arrangeCritic(aspects: number[], room: ScreenSize, mode: Mode | undefined): Arrangement {
  const across = mode === 'side' || (mode === undefined && room.width >= PHONE_WIDTH);
  if (across) return largest(aspects, room, [aspects.length, 2]);
  const screens = aspects.flatMap((aspect) => inRows([aspect], room, 1).screens);
  return { screens, columns: 1, width: room.width };
}

function largest(aspects: number[], room: ScreenSize, columnCounts: number[]): Arrangement {
  const heightOf = ({ screens }: Arrangement): number => screens[0]?.height ?? 0;
  return columnCounts
    .map((columns) => inRows(aspects, room, columns))
    .reduce((best, each) => (heightOf(each) > heightOf(best) ? each : best));
}

/** Pictures at one height, the greatest that fits. */
function inRows(aspects: number[], room: ScreenSize, columns: number): Arrangement {
  const rows = Array.from({ length: Math.ceil(aspects.length / columns) }, (_, row) =>
    aspects.slice(row * columns, (row + 1) * columns),
  );
  const tallest = (room.height + GAP) / rows.length - GAP - CAPTION_HEIGHT;
  const widest = rows.map((row) => (room.width - GAP * (row.length - 1)) / sum(row));
  const height = Math.max(1, Math.min(tallest, ...widest));
  const widthOf = (aspect: number): number => Math.max(1, Math.floor(aspect * height));
  return {
    screens: aspects.map((aspect) => ({ width: widthOf(aspect), height: Math.round(height) })),
    columns,
    width: Math.max(...rows.map((row) => sum(row.map(widthOf)) + GAP * (row.length - 1))),
  };
}
