// SAM 2's image encoder, Hiera at its tiny size: from a square picture to features at three scales.
import type { Value } from './graph.ts';
import { type Layers, SIDE, TOKEN_CHANNELS } from './layers.ts';

const BACKBONE = 'vision_encoder.backbone';
const STAGES = [
  { blocks: 1, channels: 96, heads: 1, window: 8 },
  { blocks: 2, channels: 192, heads: 2, window: 4 },
  { blocks: 7, channels: 384, heads: 4, window: 14 },
  { blocks: 2, channels: 768, heads: 8, window: 7 },
];
/** These blocks attend to the whole picture, and the others within windows. */
const GLOBAL_BLOCKS = [5, 7, 9];
const MEAN = [0.485, 0.456, 0.406];
const DEVIATION = [0.229, 0.224, 0.225];

interface Block {
  name: string;
  /** Of its input, in tokens. */
  side: number;
  window: number;
  channels: number;
  heads: number;
  /** It halves the side and doubles the channels. */
  pools: boolean;
}

export function encoder(g: Layers): Buffer {
  let side = SIDE / 4;
  let x = embed(g, g.input('picture', [1, SIDE, SIDE, 3], 'uint8'), side);
  let count = 0;
  const [fine, middle, coarse, coarsest] = STAGES.map((stage, index) => {
    for (let place = 0; place < stage.blocks; place++, count++) {
      const before = place === 0 ? STAGES[index - 1] : undefined;
      const window = GLOBAL_BLOCKS.includes(count) ? side : (before ?? stage).window;
      x = block(g, x, {
        ...stage,
        name: `${BACKBONE}.blocks.${count}`,
        side,
        window,
        pools: Boolean(before),
      });
      if (before) side /= 2;
    }
    return g.convolve(g.channelsFirst(x), `vision_encoder.neck.convs.${STAGES.length - 1 - index}`);
  }) as [Value, Value, Value, Value];
  return g.finish({
    fine: g.convolve(fine, 'mask_decoder.conv_s0'),
    middle: g.convolve(middle, 'mask_decoder.conv_s1'),
    tokens: g.reshape(g.channelsLast(g.add(coarse, g.resize(coarsest, 2, 'nearest'))), 1, -1, TOKEN_CHANNELS),
  });
}

function embed(g: Layers, picture: Value, side: number): Value {
  const inBytes = (shares: number[]): Value =>
    g.floats(
      shares.map((share) => 255 * share),
      [1, 3, 1, 1],
    );
  const planes = g.op('Cast', [g.channelsFirst(picture)], { to: 1 });
  const standard = g.op('Div', [g.op('Sub', [planes, inBytes(MEAN)]), inBytes(DEVIATION)]);
  const patches = g.convolve(standard, `${BACKBONE}.patch_embed.projection`, {
    strides: [4, 4],
    pads: [3, 3, 3, 3],
  });
  const overall = g.op(
    'Resize',
    [g.weight(`${BACKBONE}.pos_embed`), '', '', g.integers([1, 96, side, side])],
    {
      mode: 'cubic',
    },
  );
  const tiled = g.op('Tile', [
    g.weight(`${BACKBONE}.pos_embed_window`),
    g.integers([1, 1, side / 8, side / 8]),
  ]);
  return g.channelsLast(g.add(patches, g.add(overall, tiled)));
}

function block(g: Layers, x: Value, shape: Block): Value {
  const { name, pools } = shape;
  const normal = g.normalise(x, `${name}.layer_norm1`, 1e-6);
  const kept = pools ? pool(g, g.linear(normal, `${name}.proj`)) : x;
  const mixed = g.add(kept, g.linear(attendInWindows(g, normal, shape), `${name}.attn.proj`));
  const wide = g.linear(g.normalise(mixed, `${name}.layer_norm2`, 1e-6), `${name}.mlp.proj_in`);
  return g.add(mixed, g.linear(g.op('Gelu', [wide]), `${name}.mlp.proj_out`));
}

function attendInWindows(g: Layers, x: Value, { name, side, window, channels, heads, pools }: Block): Value {
  const across = Math.ceil(side / window);
  const spare = across * window - side;
  const swap = (value: Value): Value => g.transpose(value, 0, 2, 1, 3);
  const [query, key, value] = [0, 1, 2].map((third) => {
    const rows = (all: Value): Value => g.slice(all, 0, third * channels, (third + 1) * channels);
    // The model pads with zeros before this layer. Padding after it, and then adding the bias, spares the work on them.
    const product = g.op('MatMul', [x, g.transpose(rows(g.weight(`${name}.attn.qkv.weight`)), 1, 0)]);
    const padded = spare ? g.op('Pad', [product, g.integers([0, 0, 0, 0, 0, spare, spare, 0])]) : product;
    const whole = g.add(padded, rows(g.weight(`${name}.attn.qkv.bias`)));
    const [map, span] = pools && third === 0 ? [pool(g, whole), window / 2] : [whole, window];
    return g.reshape(swap(g.reshape(map, across, span, across, -1)), -1, span * span, channels);
  }) as [Value, Value, Value];
  const [span, kept] = pools ? [window / 2, side / 2] : [window, side];
  const windows = g.reshape(g.attend(query, key, value, heads), across, across, span, -1);
  const joined = g.reshape(swap(windows), 1, across * span, across * span, channels);
  return spare ? g.slice(g.slice(joined, 1, 0, kept), 2, 0, kept) : joined;
}

function pool(g: Layers, x: Value): Value {
  return g.channelsLast(g.op('MaxPool', [g.channelsFirst(x)], { kernel_shape: [2, 2], strides: [2, 2] }));
}
