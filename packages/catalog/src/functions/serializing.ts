// Functions that write a value as JSON, YAML or the like, and those that read one.
import { types } from '@pplint/analysis';
import { type DataDocument, type DataNode, readJson, readYaml } from '@pplint/project';
import { TEXT_OR_SECRET } from '../body/epp-output.ts';
import type { Frame } from '../body/frame.ts';
import { mapOptions } from '../values/choices.ts';
import { fromScalar } from '../values/data.ts';
import { applyPure, type Compute } from '../values/derive.ts';
import { inspect } from '../values/inspect.ts';
import { PRETTY, toJson } from '../values/json.ts';
import { toToml } from '../values/toml.ts';
import { type Computed, Hash, isKnown, List, Sensitive, ensure, sure, UNSURE, type Value } from '../values/value.ts';
import { toYaml } from '../values/yaml.ts';
import { asEntries, asInteger, asText } from './arguments.ts';
import { callLambda, legacy, type Model, type Models, pure } from './call.ts';

const STRING = types.string();
const PYTHON_WORDS = new Map<Value, string>([
  [true, 'True'],
  [false, 'False'],
  [undefined, 'None'],
]);

/** As a literal of Ruby or Python. */
function literal(value: Value, arrow: string, words?: ReadonlyMap<Value, string>): string {
  const inner = (item: Value): string => literal(item, arrow, words);
  if (value instanceof List) return `[${value.items.map(inner).join(', ')}]`;
  // Puppet puts a wrapper around whatever JSON could not hold.
  ensure(!(value instanceof Sensitive));
  if (!(value instanceof Hash)) return words?.get(value) ?? sure(inspect(value));
  return `{${Array.from(value.entries, ([key, item]) => inner(asText(key)) + arrow + inner(item)).join(', ')}}`;
}

/** A copy without Sensitive, and what makes a result Sensitive if there was any. */
function unwrapped(whole: Value): [plain: Value, rewrap: (result: Value) => Value] {
  let isSecret = false;
  const copy = (value: Value): Value => {
    if (value instanceof List) return new List(value.items.map(copy));
    if (value instanceof Hash)
      return new Hash(new Map(Array.from(value.entries, ([key, item]) => [copy(key), copy(item)])));
    isSecret ||= value instanceof Sensitive;
    return value instanceof Sensitive ? copy(value.value) : value;
  };
  return [copy(whole), (result) => (isSecret ? new Sensitive(result) : result)];
}

const canRewrap = ({ analysis }: Frame): boolean =>
  analysis.findFunction('stdlib::rewrap_sensitive_data').status === 'found';

/** Later releases of stdlib write what is Sensitive, and make the whole text so. */
const writer = (write: Compute): Model => ({
  call(frame, { name, values }) {
    if (!canRewrap(frame)) return applyPure(frame, name, write, values, STRING);
    const compute: Compute = (data, ...options) => {
      const [plain, rewrap] = unwrapped(data);
      return rewrap(sure(write(plain, ...options)));
    };
    return applyPure(frame, name, compute, values, TEXT_OR_SECRET);
  },
});

/** The values of those options, where no other is given. */
function optionsNamed(options: Value, ...names: string[]): Value[] {
  const given = options === undefined ? new Map<Value, Value>() : asEntries(options);
  ensure([...given.keys()].every((key) => names.includes(asText(key))));
  return names.map((name) => given.get(name));
}

function prettyJson(data: Value, skipsUndef: Value, options: Value): string {
  const given = optionsNamed(
    options,
    'indent',
    'space',
    'space_before',
    'object_nl',
    'array_nl',
    'allow_nan',
    'max_nesting',
  );
  const layout = Object.entries(PRETTY).map(([name, usual], at) => [name, asText(given[at] ?? usual)]);
  const kept =
    skipsUndef !== true
      ? data
      : data instanceof List
        ? new List(data.items.filter((item) => item !== undefined))
        : new Hash(new Map([...asEntries(data)].filter(([, item]) => item !== undefined)));
  return `${sure(toJson(kept, Object.fromEntries(layout)))}\n`;
}

function yaml(data: Value, options: Value): Computed {
  const [indentation, lineWidth] = optionsNamed(options, 'indentation', 'line_width').map((option) =>
    option === undefined ? option : asInteger(option),
  );
  return toYaml(data, { indentation, lineWidth });
}

function valueOf(node: DataNode): Value {
  if (node.kind === 'list') return new List(node.items.map(valueOf));
  if (node.kind === 'map')
    return new Hash(new Map(Array.from(node.entries.values(), ({ key, value }) => [valueOf(key), valueOf(value)])));
  const isExact =
    node.kind === 'scalar' && (typeof node.value !== 'number' || node.isFloat || Number.isSafeInteger(node.value));
  const scalar = sure(isExact ? node : undefined);
  return fromScalar({ ...scalar, value: scalar.value ?? undefined });
}

/** The fallback stands in for a text that cannot be read, and for `false` and null. */
export function valueIn({ root, errors, doubts, readable }: DataDocument, fallback: Value): Computed {
  if (errors.length > 0) return fallback === undefined || fallback === false ? UNSURE : fallback;
  if (!readable || doubts.length > 0) return UNSURE;
  const value = root && valueOf(root);
  return value === undefined || value === false ? fallback : value;
}

/** An alias lets a short text stand for a huge value, and only some releases of Ruby take one. */
const mayHaveAlias = (text: string): boolean => /(?:^|[\s[{,])&[\w-]/.test(text) && /(?:^|[\s[{,])\*[\w-]/.test(text);

function parseJson(given: Value, fallback: Value): Computed {
  const text = asText(given);
  // Ruby drops the backslash of an escape that JSON lacks.
  ensure(text.match(/\\./gs)?.every((escape) => /["\\/bfnrtu]$/.test(escape)) ?? true);
  return text.trim() === '' && fallback === undefined ? UNSURE : valueIn(readJson(text), fallback);
}

export const serializingFunctions = (): Models => ({
  to_json: writer((data) => toJson(data)),
  to_json_pretty: writer(prettyJson),
  to_yaml: writer(yaml),
  to_toml: writer(toToml),
  to_ruby: pure((data) => literal(data, ' => '), STRING),
  to_python: pure((data) => literal(data, ': ', PYTHON_WORDS), STRING),
  parsejson: legacy(parseJson),
  parseyaml: legacy((text, fallback) =>
    mayHaveAlias(asText(text)) ? UNSURE : valueIn(readYaml(asText(text)), fallback),
  ),
  rewrap_sensitive_data: {
    call: (frame, { values, node: { lambda } }) =>
      mapOptions(frame, values[0], (data) => {
        const [plain, rewrap] = unwrapped(data);
        const result = lambda ? callLambda(frame, lambda, [plain]) : plain;
        return isKnown(data) ? rewrap(result) : frame.unknown();
      }),
  },
});
