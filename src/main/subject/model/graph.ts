// Writes an ONNX graph that holds no weights. Each is a reference to its place in the makers' safetensors file.
// The numbers of the fields are those of onnx.proto.

/** The name of a tensor in a graph. */
export type Value = string;
/** A number is a whole one, unless it is wrapped. */
type Attribute = number | number[] | string | { float: number };

export interface WeightsIndex {
  /** The file's name, without its folder. */
  file: string;
  /** Where the tensors start in it. */
  start: number;
  tensors: Record<string, { shape: number[]; data_offsets: [number, number] }>;
}

const TYPES = { float32: 1, uint8: 2, int64: 7 };
const RUNTIME_DOMAIN = 'com.microsoft';
const IR_VERSION = 9;
const OPSET = 20;

export class Graph {
  readonly #index: WeightsIndex;
  readonly #fields: Buffer[] = [];
  readonly #weights = new Set<string>();

  constructor(index: WeightsIndex) {
    this.#index = index;
  }

  /** A side that is named may have any length. */
  input(name: string, shape: (number | string)[], type: keyof typeof TYPES = 'float32'): Value {
    const sides = shape.map((side) => part(1, typeof side === 'number' ? whole(1, side) : text(2, side)));
    this.#fields.push(part(11, text(1, name), part(2, part(1, whole(1, TYPES[type]), part(2, ...sides)))));
    return name;
  }

  weight(name: string): Value {
    if (this.#weights.has(name)) return name;
    const { file, start, tensors } = this.#index;
    const tensor = tensors[name];
    if (!tensor) throw new Error(`The weights have no ${name}.`);
    const [from, to] = tensor.data_offsets;
    const place = Object.entries({ location: file, offset: start + from, length: to - from });
    const entries = place.map(([key, value]) => part(13, text(1, key), text(2, String(value))));
    this.#weights.add(name);
    return this.#tensor(name, 'float32', tensor.shape, ...entries, whole(14, 1));
  }

  floats(values: ArrayLike<number>, shape: number[] = [values.length]): Value {
    const data = Buffer.from(Float32Array.from(values).buffer);
    return this.#tensor(this.#newName(), 'float32', shape, part(9, data));
  }

  integers(values: number[]): Value {
    const data = Buffer.from(BigInt64Array.from(values, BigInt).buffer);
    return this.#tensor(this.#newName(), 'int64', [values.length], part(9, data));
  }

  /** An input that is left out is an empty name. */
  op(type: string, inputs: Value[], attributes: Record<string, Attribute> = {}): Value {
    return this.#node(type, inputs, this.#newName(), attributes);
  }

  /** The bytes of the model. Every output is of floats. */
  finish(outputs: Record<string, Value>): Buffer {
    for (const [name, value] of Object.entries(outputs)) {
      this.#node('Identity', [value], name, {});
      this.#fields.push(part(12, text(1, name), part(2, part(1, whole(1, TYPES.float32)))));
    }
    return Buffer.concat([
      whole(1, IR_VERSION),
      part(7, text(2, 'graph'), ...this.#fields),
      part(8, whole(2, OPSET)),
      part(8, text(1, RUNTIME_DOMAIN), whole(2, 1)),
    ]);
  }

  #node(type: string, inputs: Value[], output: Value, attributes: Record<string, Attribute>): Value {
    this.#fields.push(
      part(
        1,
        ...inputs.map((input) => text(1, input)),
        text(2, output),
        text(4, type),
        ...Object.entries(attributes).map(([name, value]) => part(5, text(1, name), ...attribute(value))),
        text(7, type === 'MultiHeadAttention' ? RUNTIME_DOMAIN : ''),
      ),
    );
    return output;
  }

  #tensor(name: string, type: keyof typeof TYPES, shape: number[], ...data: Buffer[]): Value {
    const sides = shape.map((side) => whole(1, side));
    this.#fields.push(part(5, ...sides, whole(2, TYPES[type]), text(8, name), ...data));
    return name;
  }

  #newName(): Value {
    return `v${this.#fields.length}`;
  }
}

/** Its value, and then its type. */
function attribute(value: Attribute): Buffer[] {
  if (typeof value === 'number') return [whole(3, value), whole(20, 2)];
  if (typeof value === 'string') return [text(4, value), whole(20, 3)];
  if (Array.isArray(value)) return [...value.map((each) => whole(8, each)), whole(20, 7)];
  return [varint((2 << 3) | 5), Buffer.from(Float32Array.of(value.float).buffer), whole(20, 1)];
}

function varint(value: number): Buffer {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return Buffer.from([...bytes, Number(rest)]);
}

function whole(field: number, value: number): Buffer {
  return Buffer.concat([varint(field << 3), varint(value)]);
}

function part(field: number, ...contents: Buffer[]): Buffer {
  const body = Buffer.concat(contents);
  return Buffer.concat([varint((field << 3) | 2), varint(body.length), body]);
}

function text(field: number, value: string): Buffer {
  return part(field, Buffer.from(value));
}
