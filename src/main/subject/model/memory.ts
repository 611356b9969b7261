// SAM 2's memory: what is kept of a frame and its mask, and how a new frame's features attend to what was kept.
import type { Value } from './graph.ts';
import { GRID, type Layers, MASK_SIDE, MEMORY_CHANNELS, TOKEN_CHANNELS } from './layers.ts';

/** The slot of the frame that was clicked. Those before it are for the frames since, the latest first. */
export const CLICKED_SLOT = 6;
/** The model is told a pointer's age as a share of this many steps. */
export const OLDEST_POINTER = 15;

const BASE = 10_000;

export function memoryEncoder(g: Layers): Buffer {
  const name = 'memory_encoder';
  const logits = g.resize(g.input('mask', [1, 1, MASK_SIDE, MASK_SIDE]), 4, 'linear');
  // A steep slope makes the mask all or nothing, as the model wants of a frame that was clicked.
  const shares = g.op('Sigmoid', [g.times(logits, g.input('slope', [1]))]);
  let mask = g.add(g.times(shares, 20), g.floats([-10]));
  for (const layer of [0, 1, 2, 3].map((index) => `${name}.mask_downsampler.layers.${index}`)) {
    const halved = g.convolve(mask, `${layer}.conv`, { strides: [2, 2], pads: [1, 1, 1, 1] });
    mask = g.op('Gelu', [g.normalisePlanes(halved, `${layer}.layer_norm`)]);
  }
  const planes = g.channelsFirst(
    g.reshape(g.input('tokens', [1, GRID * GRID, TOKEN_CHANNELS]), 1, GRID, GRID, TOKEN_CHANNELS),
  );
  let x = g.add(
    g.convolve(planes, `${name}.feature_projection`),
    g.convolve(mask, `${name}.mask_downsampler.final_conv`),
  );
  for (const layer of [0, 1].map((index) => `${name}.memory_fuser.layers.${index}`)) {
    const spread = g.convolve(x, `${layer}.depthwise_conv`, { group: TOKEN_CHANNELS, pads: [3, 3, 3, 3] });
    const normal = g.normalise(g.channelsLast(spread), `${layer}.layer_norm`, 1e-6);
    const wide = g.op('Gelu', [g.linear(normal, `${layer}.pointwise_conv1`)]);
    x = g.add(
      x,
      g.channelsFirst(g.times(g.linear(wide, `${layer}.pointwise_conv2`), g.weight(`${layer}.scale`))),
    );
  }
  return g.finish({ memory: g.channelsLast(g.convolve(x, `${name}.projection`)) });
}

export function memoryAttention(g: Layers): Buffer {
  const { frames, pointers, values } = recollections(g);
  const angles = g.table((x, y) =>
    [x, y].flatMap((place) => turns(TOKEN_CHANNELS / 4).map((turn) => place * turn)),
  );
  const [cos, sin] = [g.op('Cos', [angles]), g.op('Sin', [angles])];
  // Rotary positions turn each pair of channels. Queries and keys alike have the first of every pair put first.
  const pairs = (x: Value, name: string): Value[] =>
    [0, 1].map((first) => g.linear(x, name, (all) => g.slice(all, 0, first, TOKEN_CHANNELS, 2)));
  const turned = (x: Value, name: string): Value => {
    const [a, b] = pairs(x, name) as [Value, Value];
    const real = g.op('Sub', [g.times(a, cos), g.times(b, sin)]);
    return g.reshape(g.concat(-1, real, g.add(g.times(b, cos), g.times(a, sin))), 1, -1, TOKEN_CHANNELS);
  };

  let x = g.add(g.input('tokens', [1, GRID * GRID, TOKEN_CHANNELS]), g.times(places(g, TOKEN_CHANNELS), 0.1));
  for (const layer of [0, 1, 2, 3].map((index) => `memory_attention.layers.${index}`)) {
    const [self, cross] = [`${layer}.self_attn`, `${layer}.cross_attn_image`];
    const own = g.normalise(x, `${layer}.layer_norm1`);
    const among = g.attend(
      turned(own, `${self}.q_proj`),
      turned(own, `${self}.k_proj`),
      g.linear(own, `${self}.v_proj`),
      1,
    );
    x = g.add(x, g.linear(among, `${self}.o_proj`));
    const query = turned(g.normalise(x, `${layer}.layer_norm2`), `${cross}.q_proj`);
    const keys = g.concat(
      1,
      turned(frames, `${cross}.k_proj`),
      g.concat(-1, ...pairs(pointers, `${cross}.k_proj`)),
    );
    // Attention's weights sum to 1, so the values may be widened after it, for a quarter of the work.
    const recalled = g.linear(g.attend(query, keys, values, 1), `${cross}.v_proj`);
    x = g.add(x, g.linear(recalled, `${cross}.o_proj`));
    const wide = g.op('Relu', [g.linear(g.normalise(x, `${layer}.layer_norm3`), `${layer}.linear1`)]);
    x = g.add(x, g.linear(wide, `${layer}.linear2`));
  }
  return g.finish({ recalled: g.normalise(x, 'memory_attention.layer_norm') });
}

/** The remembered frames and pointers, each marked with its place and time, and all of them unmarked. */
function recollections(g: Layers): Record<'frames' | 'pointers' | 'values', Value> {
  const inRow = (x: Value): Value => g.reshape(x, 1, -1, MEMORY_CHANNELS);
  const frames = g.input('memories', ['frames', GRID * GRID, MEMORY_CHANNELS]);
  const times = g.reshape(g.weight('memory_temporal_positional_encoding'), -1, 1, MEMORY_CHANNELS);
  const slots = g.op('Gather', [times, g.input('slots', ['frames'], 'int64')]);
  const pointers = g.input('pointers', ['pointers', TOKEN_CHANNELS / MEMORY_CHANNELS, MEMORY_CHANNELS]);
  const rates = g.floats(turns(TOKEN_CHANNELS / 4).flatMap((turn) => [turn, turn]));
  const angles = g.times(g.input('ages', ['pointers', 1, 1]), rates);
  const waves = g.concat(-1, g.op('Sin', [angles]), g.op('Cos', [angles]));
  return {
    frames: g.add(frames, places(g, MEMORY_CHANNELS), slots),
    pointers: inRow(g.add(pointers, g.linear(waves, 'temporal_positional_encoding_projection_layer'))),
    values: g.concat(1, inRow(frames), inRow(pointers)),
  };
}

function places(g: Layers, channels: number): Value {
  const rates = turns(channels / 4).map((turn) => (2 * Math.PI * turn) / GRID);
  const waves = (place: number): number[] =>
    rates.flatMap((rate) => [Math.sin((place + 1) * rate), Math.cos((place + 1) * rate)]);
  return g.table((x, y) => [...waves(y), ...waves(x)]);
}

/** Rates that fall evenly, by ratio, from 1. */
function turns(count: number): number[] {
  return Array.from({ length: count }, (_, index) => BASE ** (-index / count));
}
