import { Ajv2020, type ErrorObject, type SchemaObject, type ValidateFunction } from 'ajv/dist/2020.js';
import actorSelection from '../../../schemas/actor-selection.schema.json' with { type: 'json' };
import candidate from '../../../schemas/candidate.schema.json' with { type: 'json' };
import followed from '../../../schemas/followed.schema.json' with { type: 'json' };
import placedMark from '../../../schemas/placed-mark.schema.json' with { type: 'json' };
import round from '../../../schemas/round.schema.json' with { type: 'json' };
import shared from '../../../schemas/shared.schema.json' with { type: 'json' };
import targetResolution from '../../../schemas/target-resolution.schema.json' with { type: 'json' };
import { Refusal } from '../../common/refusal.ts';

/** Returns the value, typed, or refuses it. `what` names it in the message: a path, or "The verdict". */
export type Check<T> = (value: unknown, what: string) => T;

/** The schemas that others refer to. */
const schemas = [shared, candidate, followed, placedMark, targetResolution, actorSelection, round];
const OPTIONS = {
  verbose: true,
  allowUnionTypes: true,
  validateSchema: false,
  keywords: ['tsType'],
  schemas,
};
const DECIMAL = /^\s*-?\d+(\.\d+)?(e[+-]?\d+)?\s*$/i;

const TYPES: Record<string, string> = {
  number: 'a number',
  integer: 'a whole number',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of named fields',
  null: 'null',
};

const LIMITS: Record<string, string> = {
  minimum: 'must be at least #',
  maximum: 'must be at most #',
  exclusiveMinimum: 'must be more than #',
  exclusiveMaximum: 'must be less than #',
  minLength: 'is too short',
  maxLength: 'is longer than the limit of # characters',
  minItems: 'must list at least #',
  maxItems: 'must list at most #',
  uniqueItems: 'lists something twice',
};

// Tidying the generated code is a third of the cost of compiling it, and gains nothing that shows.
const ajv = new Ajv2020({ ...OPTIONS, code: { optimize: false } });

/** A check against a JSON Schema, compiled on first use so that unused formats cost nothing at start-up. */
export function checker<T>(schema: SchemaObject): Check<T> {
  let validate: ValidateFunction<T> | undefined;
  return (value, what) => {
    validate ??= ajv.compile<T>(schema);
    if (validate(value)) return value;
    throw new Refusal(`${what}: ${describeSchemaErrors(validate.errors, value)}.`);
  };
}

/**
 * The same for a file that people type or other tools write, where "24" stands for 24. Ajv's own coercion would
 * also read null and false as 0, in silence.
 */
export function forgivingChecker<T>(schema: SchemaObject): Check<T> {
  const check = checker<T>(schema);
  return (value, what) => check(withNumbers(value, schema, schema), what);
}

function withNumbers(value: unknown, { $ref, ...own }: SchemaObject, root: SchemaObject): unknown {
  const shape: SchemaObject = $ref ? root.$defs[$ref.split('/').at(-1)] : own;
  if (typeof value === 'string')
    return /^(number|integer)$/.test(shape.type) && DECIMAL.test(value) ? Number(value) : value;
  if (Array.isArray(value))
    return shape.items ? value.map((item) => withNumbers(item, shape.items, root)) : value;
  if (!(value instanceof Object) || !shape.properties) return value;
  const read = ([name, inner]: [string, unknown]): unknown[] => [
    name,
    Object.hasOwn(shape.properties, name) ? withNumbers(inner, shape.properties[name], root) : inner,
  ];
  return Object.fromEntries(Object.entries(value).map(read));
}

/** The first of Ajv's errors in plain words, such as `critic.verdict must be one of "bar_met", …`. */
function describeSchemaErrors(errors: ErrorObject[] | null | undefined, value: unknown): string {
  const [error] = errors ?? [];
  if (!error) return 'it does not match its format';
  const field = error.instancePath.slice(1).replaceAll('/', '.') || 'it';
  if (field === 'format_version')
    return typeof (value as { format_version: unknown }).format_version === 'number'
      ? 'it was written by a later Sweatbox. Update Sweatbox to open it'
      : 'format_version must be a number, with no quotation marks';
  switch (error.keyword) {
    case 'required':
    case 'dependencies':
    case 'dependentRequired':
      return `${field} lacks "${error.params.missingProperty}"`;
    case 'additionalProperties':
      return `${field} has an unknown field, "${error.params.additionalProperty}"`;
    case 'enum':
      return `${field} must be one of ${JSON.stringify(error.params.allowedValues).slice(1, -1).replaceAll(',', ', ')}`;
    case 'type':
      return `${field} must be ${[error.params.type]
        .flat()
        .map((type: string) => TYPES[type])
        .join(' or ')}`;
    case 'const':
      return `${field} must be ${JSON.stringify(error.params.allowedValue)}`;
    case 'pattern':
      return `${field} ${/^[\s\p{Cc}]*$/u.test(String(error.data)) ? 'must not be blank' : 'is not written as it should be'}`;
    default:
      return `${field} ${LIMITS[error.keyword]?.replace('#', error.params.limit) ?? 'does not fit its format'}`;
  }
}
