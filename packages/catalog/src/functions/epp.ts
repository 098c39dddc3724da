// EPP templates, from a file or a string.
import { argumentsOf, type Signature, type SignatureParameter } from '@pplint/analysis';
import { perObject } from '@pplint/base/collections';
import { parse, type Program, type Range, walk } from '@pplint/grammar';
import { spread } from '../body/attributes.ts';
import { EppOutput, TEXT_OR_SECRET } from '../body/epp-output.ts';
import type { Frame } from '../body/frame.ts';
import { type Arguments, bindParameters } from '../body/parameters.ts';
import { type Attributes, NO_SETTINGS, placeOf, type Settings } from '../values/settings.ts';
import type { Value } from '../values/value.ts';
import { argumentAt, type Call, needsText } from './call.ts';
import { isRunaway } from './in-puppet.ts';

/** Literal arguments are blamed one by one. */
function templateArguments(frame: Frame, call: Call): Settings {
  if (call.values[1] === undefined) return NO_SETTINGS;
  const attributes: Attributes = new Map();
  const settings = spread(frame, call.values[1], argumentAt(frame, call, 1), attributes);
  const hash = argumentsOf(call.node)[1];
  for (const { key, value } of hash?.type === 'Hash' ? hash.entries : []) {
    const name = key.type === 'String' || key.type === 'Name' ? key.value : '';
    const attribute = attributes.get(name);
    if (attribute) attributes.set(name, { ...attribute, nameRange: key, valueRange: value });
  }
  return settings;
}

/** Gives what runs the template, once a scope has been made for it. That gives undefined if the text is not known. */
function prepare(frame: Frame, tree: Program, signature: Signature, call: Call): () => Value {
  const at = argumentAt(frame, call, 0);
  const settings = templateArguments(frame, call);
  const { attributes, isOpen } = settings;
  const placeOfArgument: Arguments['placeOf'] = (argument) => {
    const attribute = argument && attributes.get(argument.name)!;
    return attribute ? placeOf(attribute, attribute[argument.part]) : at;
  };
  return () => {
    if (tree.parameters) {
      const parameters = frame.definitions.parametersOf(tree.parameters);
      bindParameters(frame, { signature, parameters, settings, placeOf: placeOfArgument });
    } else if (isOpen) {
      return undefined;
    } else {
      for (const [key, { value }] of attributes) frame.bind(key, value, tree);
    }
    const outer = frame.output;
    const output = (frame.output = new EppOutput(frame, needsText(frame, call)));
    frame.evaluateAll(tree.statements);
    frame.output = outer;
    return frame.exits.returns.length > 0 ? undefined : output.result();
  };
}

/** Undefined if its text is not known. */
export function renderEpp(frame: Frame, name: string | undefined, call: Call): Value {
  const found = name === undefined ? undefined : frame.analysis.signature({ kind: 'template', name });
  if (found?.status !== 'found') return undefined;
  const { file } = found.value.source!;
  if (file.recovered || file.errors.length > 0 || isRunaway(frame, file.path)) return undefined;
  return frame.enter(file.path, file, frame.path, prepare(frame, file.tree, found.value, call));
}

/** By the argument that gives the text, which stands for every place in it. Undefined if it does not parse. */
const inlineTrees = perObject((_argument: Range) => new Map<string, Program | undefined>());

function parseAt({ start, end }: Range, text: string): Program | undefined {
  const { tree, errors, recovered } = parse(text, 'epp');
  if (recovered || errors.length > 0) return undefined;
  walk(tree, (node) => void Object.assign(node, { start, end }));
  return tree;
}

function signatureOf(frame: Frame, { parameters: list }: Program): Signature {
  const parameters = (list ? frame.definitions.parametersOf(list) : []).map(
    ({ name, node, type = { kind: 'any' } }): [string, SignatureParameter] => [
      name,
      { name, type, required: !node.defaultValue },
    ],
  );
  return { kind: 'template', name: 'inline_epp', parameters: new Map(parameters), open: !list, location: undefined };
}

/** Unlike one in a file, it sees the variables of its caller. */
export function renderInlineEpp(frame: Frame, text: Value, call: Call): Value {
  const argument = argumentsOf(call.node)[0] ?? call.node;
  const trees = inlineTrees(argument);
  if (typeof text === 'string' && !trees.has(text)) trees.set(text, parseAt(argument, text));
  const tree = typeof text === 'string' && !isRunaway(frame, text) ? trees.get(text) : undefined;
  const { file, path, scope } = frame;
  const result =
    tree && frame.enter(text as string, file, path, prepare(frame, tree, signatureOf(frame, tree), call), scope);
  return result ?? frame.unknown(TEXT_OR_SECRET);
}
