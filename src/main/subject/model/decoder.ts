// SAM 2's prompt encoder and mask decoder: from a picture's features and some points to four masks, each with a score.
import type { Value } from './graph.ts';
import { GRID, type Layers, TOKEN_CHANNELS } from './layers.ts';

/** What a point says. The model wants its points to end with a `none`. */
export const POINT_KINDS = { outside: 0, inside: 1, topLeft: 2, bottomRight: 3, none: 4 };

const NAME = 'mask_decoder';
const HEADS = 8;

export function decoder(g: Layers): Buffer {
  // 1 where the tokens come straight from the encoder, and 0 where they have been through memory.
  const unaided = g.times(g.weight('no_memory_embedding'), g.input('unaided', [1]));
  const picture = g.add(
    g.input('tokens', [1, GRID * GRID, TOKEN_CHANNELS]),
    g.add(unaided, g.weight('prompt_encoder.no_mask_embed.weight')),
  );
  const centres = g.table((x, y) => [(x + 0.5) / GRID, (y + 0.5) / GRID]);
  const [answers, seen] = transform(g, questions(g), picture, place(g, centres, 'shared_image_embedding'));
  const answer = (start: number, count = 1): Value => g.slice(answers, 1, start, start + count);
  const filters = [0, 1, 2, 3].map((mask) =>
    g.perceptron(answer(2 + mask), `${NAME}.output_hypernetworks_mlps.${mask}`),
  );
  return g.finish({
    masks: g.op('MatMul', [g.concat(1, ...filters), enlarge(g, seen)]),
    scores: g.op('Sigmoid', [g.perceptron(answer(1), `${NAME}.iou_prediction_head`)]),
    presence: g.perceptron(answer(0), `${NAME}.pred_obj_score_head`),
    pointers: g.perceptron(answer(2, 4), 'object_pointer_proj'),
  });
}

/** The tokens that become the outputs, and then one for each point. Points run from 0 to 1. */
function questions(g: Layers): Value {
  const kinds = g.input('kinds', ['points'], 'int64');
  const ofKind = (table: Value): Value => g.op('Gather', [table, kinds]);
  const places = place(g, g.input('points', ['points', 2]), 'prompt_encoder.shared_embedding');
  const meanings = ['point_embed', 'not_a_point_embed'].map((name) =>
    g.weight(`prompt_encoder.${name}.weight`),
  );
  const points = g.add(
    g.times(places, ofKind(g.floats([1, 1, 1, 1, 0], [5, 1]))),
    ofKind(g.concat(0, ...meanings)),
  );
  const outputs = ['obj_score_token', 'iou_token', 'mask_tokens'].map((name) =>
    g.weight(`${NAME}.${name}.weight`),
  );
  return g.reshape(g.concat(0, ...outputs, points), 1, -1, TOKEN_CHANNELS);
}

function place(g: Layers, points: Value, name: string): Value {
  const centred = g.times(g.add(points, g.floats([-0.5])), 4 * Math.PI);
  const angles = g.op('MatMul', [centred, g.weight(`${name}.positional_embedding`)]);
  return g.concat(-1, g.op('Sin', [angles]), g.op('Cos', [angles]));
}

/** The questions and the picture attend to each other in turn. */
function transform(g: Layers, asked: Value, picture: Value, places: Value): [Value, Value] {
  const attend = (name: string, query: Value, key: Value, value: Value): Value => {
    const project = (x: Value, letter: string): Value => g.linear(x, `${name}.${letter}_proj`);
    return project(g.attend(project(query, 'q'), project(key, 'k'), project(value, 'v'), HEADS), 'o');
  };
  let [x, seen] = [asked, picture];
  const look = (name: string): Value => g.add(x, attend(name, g.add(x, asked), g.add(seen, places), seen));
  for (const layer of [0, 1]) {
    const name = `${NAME}.transformer.layers.${layer}`;
    const placed = layer === 0 ? x : g.add(x, asked);
    const among = attend(`${name}.self_attn`, placed, placed, x);
    x = g.normalise(layer === 0 ? among : g.add(x, among), `${name}.layer_norm1`);
    x = g.normalise(look(`${name}.cross_attn_token_to_image`), `${name}.layer_norm2`);
    const wide = g.op('Relu', [g.linear(x, `${name}.mlp.proj_in`)]);
    x = g.normalise(g.add(x, g.linear(wide, `${name}.mlp.proj_out`)), `${name}.layer_norm3`);
    const told = attend(`${name}.cross_attn_image_to_token`, g.add(seen, places), g.add(x, asked), x);
    seen = g.normalise(g.add(seen, told), `${name}.layer_norm4`);
  }
  const last = look(`${NAME}.transformer.final_attn_token_to_image`);
  return [g.normalise(last, `${NAME}.transformer.layer_norm_final_attn`), seen];
}

/** To four times the grid, with the encoder's finer features. */
function enlarge(g: Layers, tokens: Value): Value {
  const double = (planes: Value, name: string, detail: Value): Value =>
    g.add(g.op('ConvTranspose', [planes, ...g.parameters(`${NAME}.${name}`)], { strides: [2, 2] }), detail);
  const planes = g.channelsFirst(g.reshape(tokens, 1, GRID, GRID, TOKEN_CHANNELS));
  const middle = double(planes, 'upscale_conv1', g.input('middle', [1, 64, 2 * GRID, 2 * GRID]));
  const active = g.op('Gelu', [g.normalisePlanes(middle, `${NAME}.upscale_layer_norm`)]);
  const fine = double(active, 'upscale_conv2', g.input('fine', [1, 32, 4 * GRID, 4 * GRID]));
  return g.reshape(g.op('Gelu', [fine]), 1, 32, -1);
}
