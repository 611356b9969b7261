import type { Entry, Xdts } from '../../../common/formats/xdts.ts';
import { CEL_FIELD, EMPTY, KEY, type Layer, type Sheet, SIGNATURE } from '../../media/xdts/sheet.ts';
import { formatJson } from '../../system/json.ts';

/** A sheet whose cels have been written, and which is still to be. */
export interface Drafted {
  sheet: string | Buffer;
  warnings: string[];
}

/** Version 5, which every reader knows. It is marked p1 only if it has keys. */
export function formatSheet({ name, frames, fps, layers }: Sheet): string {
  const xdts: Xdts = {
    version: 5,
    ...(layers.some(({ keys }) => keys.length > 0) && { subversion: 'p1' }),
    timeTables: [
      {
        name: fps ? `${name} (${fps.replace(/\/1$/, '')} fps)` : name,
        duration: frames,
        timeTableHeaders: [{ fieldId: CEL_FIELD, names: layers.map((layer) => layer.name) }],
        fields: [
          {
            fieldId: CEL_FIELD,
            tracks: layers.map((layer, trackNo) => ({ trackNo, frames: entriesOf(layer) })),
          },
        ],
      },
    ],
  };
  return `${SIGNATURE}\n${formatJson(xdts)}`;
}

/** A key within a hold names its cel again. Clip Studio and OpenToonz both end a column with an empty cel. */
function entriesOf(layer: Layer): Entry[] {
  const keys = new Set(layer.keys);
  return [...layer.cels, null].flatMap((cel, frame, cels) => {
    if (cel === cels[frame - 1] && !keys.has(frame)) return [];
    return { frame, data: [{ id: 0, values: [cel ?? EMPTY], ...(keys.has(frame) && { options: [KEY] }) }] };
  });
}
