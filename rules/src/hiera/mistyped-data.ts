// Holds each value of a data file to the type of its class's parameter, whether or not a node is known to read the file.
import {
  calledName,
  type DataNode,
  fieldOf,
  literalText,
  matchType,
  type Mismatch,
  type Parameter,
  type PuppetType,
  stringOf,
  type TextContext,
  types,
} from '@pplint/linter/api';
import { didYouMeanHelp } from '../catalog/support.ts';
import { entriesToCheck } from './keys.ts';

/** Aliases let a small file stand for a huge value. */
const MAX_PARTS = 5000;

function typeOfData(root: DataNode): PuppetType {
  let parts = 0;
  const typeOf = (node: DataNode): PuppetType => {
    if (++parts > MAX_PARTS || node.kind === 'unknown') return types.unknown;
    if (node.kind === 'list') return types.array(node.items.map(typeOf));
    if (node.kind === 'map')
      return types.hash(Array.from(node.entries.values(), ({ key, value }) => [typeOf(key), typeOf(value)]));
    const { value, isFloat } = node;
    if (typeof value === 'string') return value.includes('%{') ? types.unknown : types.string(value);
    if (typeof value === 'number') return isFloat ? types.float(value) : types.integer(value);
    // A null often holds the place of a value that is set elsewhere.
    return value === null ? types.unknown : types.boolean(value);
  };
  return typeOf(root);
}

/** A default that is `lookup('KEY')`, with no merge. */
function looksUp({ defaultValue: call }: Parameter, key: string): boolean {
  if (call?.type !== 'Call' || !/^(?:lookup|hiera)$/.test(calledName(call) ?? '')) return false;
  const [name, options, merge] = call.arguments;
  const merges = options?.type === 'Hash' && options.entries.some((entry) => literalText(entry.key) === 'merge');
  return !!name && literalText(name) === key && !merges && (!merge || merge.type === 'Undef');
}

function partAt(node: DataNode, { path }: Mismatch): DataNode {
  const step = (whole: DataNode, key: string | number): DataNode =>
    (whole.kind === 'list' ? whole.items[key as number] : fieldOf(whole, String(key))) ?? whole;
  return path.reduce(step, node);
}

export function reportMistypedData(context: TextContext): void {
  const { analysis, project, report } = context;
  for (const { name: key, value } of entriesToCheck(context)) {
    const [, owner, name] = /^([a-z][\w:]*)::(\w+)$/.exec(key) ?? [];
    const found = owner === undefined ? undefined : analysis.signature({ kind: 'class', name: owner });
    if (found?.status !== 'found') continue;
    const { parameters } = found.value;
    const parameter = parameters.get(name!) ?? [...parameters.values()].find(({ node }) => looksUp(node!, key));
    if (!parameter?.typeText) continue;
    const match = matchType(parameter.type, typeOfData(value));
    if (match.verdict !== 'never' || match.isAbsent) continue;
    // An empty string often holds the place of a value in private data.
    if (stringOf(value) === '' && project.hiera.layers(key).some(({ kind }) => kind !== 'entry')) continue;
    // Merged or converted, the value may well fit.
    const { merge, convertTo, certain } = project.hiera.options(key);
    if (!certain || merge !== 'first' || convertTo !== undefined) continue;
    // Only a catalog knows whether the value becomes a secret, so the message leaves it out.
    report({
      at: partAt(value, match),
      message: `parameter '${parameter.name}' of class '${owner}' expects ${parameter.typeText.replaceAll(/\s+/g, ' ')}, which this value of '${key}' is not`,
      help: didYouMeanHelp(match.suggestion),
      related: [{ at: parameter.location!, message: 'declared here' }],
      unproven: true,
    });
  }
}
