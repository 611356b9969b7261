// The layers that SAM 2's parts share. `name` is a layer's name in the weights.
import { Graph, type Value } from './graph.ts';

/** Of the picture that the model sees. Its makers use 1024, which takes several times as long. */
export const SIDE = 512;
/** The same in tokens, and in the pixels of a mask. */
export const GRID = SIDE / 16;
export const MASK_SIDE = SIDE / 4;
/** The channels of a token of the picture, and of a token of memory. */
export const TOKEN_CHANNELS = 256;
export const MEMORY_CHANNELS = 64;

export class Layers extends Graph {
  add(first: Value, ...others: Value[]): Value {
    return others.reduce((total, other) => this.op('Add', [total, other]), first);
  }

  times(x: Value, factor: Value | number): Value {
    return this.op('Mul', [x, typeof factor === 'number' ? this.floats([factor]) : factor]);
  }

  reshape(x: Value, ...shape: number[]): Value {
    return this.op('Reshape', [x, this.integers(shape)]);
  }

  transpose(x: Value, ...perm: number[]): Value {
    return this.op('Transpose', [x], { perm });
  }

  concat(axis: number, ...parts: Value[]): Value {
    return this.op('Concat', parts, { axis });
  }

  slice(x: Value, axis: number, start: number, end: number, step = 1): Value {
    return this.op('Slice', [x, ...[start, end, axis, step].map((value) => this.integers([value]))]);
  }

  /** `rows` picks some of its outputs. The runtime does that to the weights, once, as it loads them. */
  linear(x: Value, name: string, rows: (weights: Value) => Value = (all) => all): Value {
    const matrix = this.transpose(rows(this.weight(`${name}.weight`)), 1, 0);
    return this.add(this.op('MatMul', [x, matrix]), rows(this.weight(`${name}.bias`)));
  }

  /** Three linear layers. */
  perceptron(x: Value, name: string): Value {
    const first = this.op('Relu', [this.linear(x, `${name}.proj_in`)]);
    return this.linear(this.op('Relu', [this.linear(first, `${name}.layers.0`)]), `${name}.proj_out`);
  }

  convolve(x: Value, name: string, attributes: Record<string, number | number[]> = {}): Value {
    return this.op('Conv', [x, ...this.parameters(name)], attributes);
  }

  normalise(x: Value, name: string, epsilon = 1e-5): Value {
    return this.op('LayerNormalization', [x, ...this.parameters(name)], { epsilon: { float: epsilon } });
  }

  /** Over the channels of planes. */
  normalisePlanes(x: Value, name: string): Value {
    return this.channelsFirst(this.normalise(this.channelsLast(x), name, 1e-6));
  }

  channelsFirst(x: Value): Value {
    return this.transpose(x, 0, 3, 1, 2);
  }

  channelsLast(x: Value): Value {
    return this.transpose(x, 0, 2, 3, 1);
  }

  /** Each of the three is batch × tokens × channels. */
  attend(query: Value, key: Value, value: Value, heads: number): Value {
    return this.op('MultiHeadAttention', [query, key, value], { num_heads: heads });
  }

  resize(planes: Value, factor: number, mode: 'nearest' | 'linear'): Value {
    return this.op('Resize', [planes, '', this.floats([1, 1, factor, factor])], { mode });
  }

  /** A constant with a row for each token of the picture. */
  table(row: (x: number, y: number) => number[]): Value {
    const rows = Array.from({ length: GRID * GRID }, (_, token) =>
      row(token % GRID, Math.floor(token / GRID)),
    );
    return this.floats(rows.flat(), [1, rows.length, rows[0]?.length ?? 0]);
  }

  parameters(name: string): Value[] {
    return [this.weight(`${name}.weight`), this.weight(`${name}.bias`)];
  }
}
