import { Plus, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { FigurePoints, PointKind, RigPoint } from '../../../common/formats/marks.ts';
import { MAX_POINTS, pointsFault } from '../../../common/measure/index.ts';
import { Tool } from '../../player/index.ts';
import { TaskDialog } from '../forms/index.ts';
import type { PointEditor } from './editor.ts';

const KINDS: PointKind[] = ['head', 'joint', 'foot'];

/** `id`, which `from` refers to, is the name that a point had, so that renaming it keeps its marks and bones. */
type Row = RigPoint & { id: string };

const newRow = (kind: PointKind): Row => ({ id: crypto.randomUUID(), name: '', kind });

export function RigDialog({ marker, onClose }: { marker: PointEditor; onClose: () => void }): ReactElement {
  const { points } = marker.bench.open;
  const [rows, setRows] = useState<Row[]>(() =>
    points.rig.length > 0 ? points.rig.map((point) => ({ ...point, id: point.name })) : [newRow('head')],
  );
  const edit = (row: Row, change: Partial<Row>): void =>
    setRows(rows.map((each) => (each === row ? { ...row, ...change } : each)));
  const save = async (): Promise<void> => {
    const next = rerigged(points, rows);
    const fault = pointsFault(next);
    if (fault) throw new Error(fault);
    if (next.marks.length === 0) return marker.begin(next);
    marker.bench.change(next);
    marker.ask(undefined);
  };
  return (
    <TaskDialog title="The points to mark" submitLabel="Use these points" onSubmit={save} onClose={onClose}>
      <p className="quiet">
        Feet are tested for sliding, and the head for its arc. A point and the one that it hangs from should
        stay the same distance apart.
      </p>
      <div className="rig-rows">
        {['Name', 'Kind', 'Hangs from', ''].map((heading) => (
          <b key={heading} aria-hidden>
            {heading}
          </b>
        ))}
        {rows.map((row, index) => (
          <div key={row.id}>
            <input
              aria-label={`Name of point ${index + 1}`}
              dir="auto"
              required
              maxLength={40}
              value={row.name}
              onChange={({ target }) => edit(row, { name: target.value })}
            />
            <select
              aria-label={`Kind of point ${index + 1}`}
              value={row.kind}
              onChange={({ target }) => edit(row, { kind: target.value as PointKind })}
            >
              {KINDS.map((kind) => (
                <option key={kind}>{kind}</option>
              ))}
            </select>
            <select
              aria-label={`Point ${index + 1} hangs from`}
              value={row.from ?? ''}
              onChange={({ target }) => edit(row, { from: target.value })}
            >
              <option value="">nothing</option>
              {rows
                .filter((other) => other !== row && other.name)
                .map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
            </select>
            <Tool
              label={`Remove point ${index + 1}`}
              icon={Trash2}
              onClick={() => setRows(rows.filter((each) => each !== row))}
            />
          </div>
        ))}
      </div>
      <div className="actions">
        <button
          type="button"
          className="button"
          disabled={rows.length >= MAX_POINTS}
          onClick={() => setRows([...rows, newRow('joint')])}
        >
          <Plus />
          Add a point
        </button>
        <button type="button" className="button plain" onClick={() => setRows([])}>
          Remove all
        </button>
      </div>
    </TaskDialog>
  );
}

function rerigged({ marks }: FigurePoints, rows: Row[]): FigurePoints {
  const names = new Map<string | undefined, string>(rows.map(({ id, name }) => [id, name.trim()]));
  return {
    rig: rows.map(({ name, kind, from }) => ({ name: name.trim(), kind, from: names.get(from) })),
    marks: marks.flatMap((mark) => {
      const point = names.get(mark.point);
      return point === undefined ? [] : { ...mark, point };
    }),
  };
}
