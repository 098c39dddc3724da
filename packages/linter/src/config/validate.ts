import { didYouMean } from '@pplint/analysis';
import rootSchema from './schema.json' with { type: 'json' };

/** The keys and indexes that lead to a value. */
export type KeyPath = readonly (string | number)[];

export interface Mistake {
  readonly at: KeyPath;
  readonly message: string;
}

/**
 * The part of JSON Schema that schema.json uses. Ajv takes 90 ms to load and compile that, and its standalone code cannot
 * check the options of custom rules, whose schema is known only at run time.
 */
export interface Schema {
  readonly $ref?: string;
  readonly anyOf?: readonly Schema[];
  readonly enum?: readonly unknown[];
  readonly type?: string | readonly string[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly items?: Schema;
  readonly required?: readonly string[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: boolean | Schema;
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  array: 'a list',
  boolean: 'true or false',
  integer: 'a whole number',
  number: 'a number',
  object: 'a mapping',
  string: 'text',
};

export const jsonTypeOf = (value: unknown): string =>
  Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value;

/** "; did you mean 'x'?", or else the choices if they are few. */
export function suggest(word: string, choices: readonly string[]): string {
  const plain = word.replace(/(?<=[a-z])[A-Z]/g, '_$&').toLowerCase();
  const meant = choices.includes(plain) ? plain : didYouMean(plain, choices);
  if (meant) return `; did you mean '${meant}'?`;
  return choices.length > 0 && choices.length <= 12 ? `; use one of ${choices.join(', ')}` : '';
}

function* objectMistakes(value: Record<string, unknown>, schema: Schema, at: KeyPath): Generator<Mistake> {
  const { properties = {}, additionalProperties = true, required = [] } = schema;
  for (const [key, item] of Object.entries(value)) {
    const inner = Object.hasOwn(properties, key) ? properties[key]! : additionalProperties;
    if (inner === false)
      yield { at: [...at, key], message: `unknown key '${key}'${suggest(key, Object.keys(properties))}` };
    // A key with all of its entries commented out says nothing.
    else if (inner !== true && (item !== null || inner.anyOf)) yield* mistakesIn(item, inner, [...at, key]);
  }
  for (const key of required)
    if (value[key] === undefined || value[key] === null) yield { at, message: `this entry needs '${key}'` };
}

export function* mistakesIn(value: unknown, schema: Schema = rootSchema, at: KeyPath = []): Generator<Mistake> {
  const type = jsonTypeOf(value);
  const key = at.findLast((step) => typeof step === 'string');
  const subject =
    key === undefined ? 'the file' : typeof at.at(-1) === 'number' ? `each entry of '${key}'` : `'${key}'`;
  const types = [schema.type ?? []].flat();
  const { minimum = -Infinity, maximum = Infinity } = schema;

  if (schema.$ref) {
    const definitions: Readonly<Record<string, Schema>> = rootSchema.definitions;
    yield* mistakesIn(value, definitions[schema.$ref.split('/').at(-1)!], at);
  } else if (schema.anyOf) {
    yield* mistakesIn(value, schema.anyOf.find((option) => option.type === type) ?? schema.anyOf[0], at);
  } else if (schema.enum && !schema.enum.includes(value)) {
    const choices = schema.enum.filter((choice) => typeof choice !== 'boolean').map(String);
    const hint =
      typeof value === 'string' && !choices.includes(value) && isNaN(Number(value))
        ? suggest(value, choices)
        : `; use one of ${choices.join(', ')}`;
    yield { at, message: `${subject} cannot be ${JSON.stringify(value)}${hint}` };
  } else if (types.length > 0 && !types.includes(type) && !(types.includes('integer') && Number.isInteger(value))) {
    yield { at, message: `${subject} must be ${types.map((name) => TYPE_NAMES[name]).join(' or ')}` };
  } else if (typeof value === 'number' && (value < minimum || value > maximum)) {
    yield { at, message: `${subject} must be from ${minimum} to ${maximum}` };
  } else if (Array.isArray(value) && schema.items) {
    for (const [index, item] of value.entries()) yield* mistakesIn(item, schema.items, [...at, index]);
  } else if (type === 'object') {
    yield* objectMistakes(value as Record<string, unknown>, schema, at);
  }
}
