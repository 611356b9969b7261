// Invented doodles, a classifier small enough to write by hand, and a loopback server to fetch them from.
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { scratch } from './scratch.ts';

/** Level rails, one above another, each bent by `sag`. Turned on its side it reads as a pole. */
export function fence({ rails = 3, height = 30, sag = 8 } = {}) {
  return Array.from({ length: rails }, (_, rail) => {
    const y = Math.round((rail * height) / (rails - 1));
    return [
      [0, y],
      [128, y + sag],
      [255, y],
    ];
  });
}

export const pole = (options) => fence(options).map((stroke) => stroke.map(([x, y]) => [y, x]));

export const recordOf = (strokes, word = 'fence') => ({
  word,
  recognized: true,
  drawing: strokes.map((stroke) => [stroke.map(([x]) => x), stroke.map(([, y]) => y)]),
});

/** Each has two to four rails. */
export function fenceRecords(count = 60) {
  const shapeOf = (index) => ({ rails: 2 + (index % 3), height: 20 + (index % 20), sag: 5 + (index % 7) });
  return Array.from({ length: count }, (_, index) => recordOf(fence(shapeOf(index))));
}

export const linesOf = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export function saved(name, content, folder = scratch()) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** A vector take with one of these drawings on each frame. */
export function shotFile(frames, keys, extra = {}) {
  const planes = [{ id: 'char', z: 1 }];
  const shot = { W: 320, H: 320, fps: 12, z_ref: 1, planes, cast: { frames, keys }, ...extra };
  return saved('shot.json', JSON.stringify(shot));
}

const varint = (n) => (n < 128 ? [n] : [(n % 128) + 128, ...varint(n >> 7)]);

/** A protocol buffer of `[field, value]` pairs, where a value is a whole number, text or bytes. */
function message(...fields) {
  const encode = ([field, value]) =>
    typeof value === 'number'
      ? [field * 8, ...varint(value)]
      : [field * 8 + 2, ...varint(Buffer.byteLength(value)), ...Buffer.from(value)];
  return Buffer.from(fields.flatMap(encode));
}

/** An ONNX model whose first score is the ink in the middle rows, and whose second is that in the middle columns. */
export function modelBytes({ side = 28, gain = 0.1 } = {}) {
  const FLOAT = 1;
  const isMiddle = (place) => gain * Number(Math.abs(place - side / 2) < 4);
  const weights = Float32Array.from({ length: side * side * 2 }, (_, index) =>
    isMiddle(index % 2 ? (index >> 1) % side : Math.floor((index >> 1) / side)),
  );
  const port = (name, shape) => {
    const sizes = message(...shape.map((size) => [1, message([1, size])]));
    return message([1, name], [2, message([1, message([1, FLOAT], [2, sizes])])]);
  };
  const graph = message(
    [1, message([1, 'picture'], [2, 'flat'], [4, 'Flatten'])],
    [1, message([1, 'flat'], [1, 'weights'], [2, 'logits'], [4, 'MatMul'])],
    [2, 'fence or pole'],
    [5, message([1, side * side], [1, 2], [2, FLOAT], [8, 'weights'], [9, Buffer.from(weights.buffer)])],
    [11, port('picture', [1, 1, side, side])],
    [12, port('logits', [1, 2])],
  );
  return message([1, 8], [7, graph], [8, message([2, 13])]);
}

export const configOf = (labels = ['fence', 'Flag_Pole']) => JSON.stringify({ id2label: { ...labels } });

export function modelFolder({ weights = modelBytes(), config = configOf() } = {}) {
  const folder = join(scratch(), 'tiny');
  saved('onnx/model.onnx', weights, folder);
  saved('config.json', config, folder);
  return folder;
}

/** Serves each path's bytes, or hands the response to its function. */
export async function serveFiles(files) {
  const server = createServer(({ url }, response) => {
    const file = files[url];
    if (file instanceof Function) file(response);
    else if (file === undefined) response.writeHead(404).end();
    else response.end(file);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}
