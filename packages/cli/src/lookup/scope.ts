import { UserError } from '@pplint/linter';
import { type DataNode, fieldOf, type HieraScope, type Project, scalarText, stringOf } from '@pplint/project';
import { shown } from '../files.ts';

export interface NodeDescription {
  readonly name: string | undefined;
  /** The path of a YAML or JSON file. */
  readonly facts: string | undefined;
  /** Top-scope variables, or facts by their dotted path. */
  readonly variables: ReadonlyMap<string, string>;
}

export function readFacts(project: Project, path: string): DataNode {
  const text = project.inputs.read(path);
  if (typeof text !== 'string') throw new UserError(`${shown(path)}: ${text.message}`);
  const { root, errors } = project.data(path)!;
  // `puppet facts` wraps them in `values`.
  if (root?.kind === 'map') return fieldOf(root, 'values') ?? root;
  if (!errors[0]) throw new UserError(`${shown(path)}: the facts must be a YAML or JSON hash`);
  throw new UserError(`${shown(path)}:${project.text(path)!.lines.lineAt(errors[0].start)}: ${errors[0].message}`);
}

const dig = (root: DataNode | undefined, keys: readonly string[]): DataNode | undefined =>
  keys.reduce((node, key) => (node?.kind === 'list' ? node.items[Number(key)] : fieldOf(node, key)), root);

function interpolated(node: DataNode): ReturnType<HieraScope> {
  if (node.kind === 'scalar') return scalarText({ ...node, value: node.value ?? undefined });
  return node.kind === 'list' ? node.items.map((item) => stringOf(item) ?? '') : undefined;
}

/** What the node's name says, by dotted path. */
function identityOf(name: string): Map<string, string> {
  const [hostname = '', ...rest] = name.split('.');
  const parts = Object.entries({ hostname, domain: rest.join('.') });
  return new Map([
    ...['trusted.certname', 'clientcert', 'networking.fqdn'].map((path) => [path, name] as const),
    ...parts.flatMap(([part, value]) => [[`trusted.${part}`, value] as const, [`networking.${part}`, value] as const]),
  ]);
}

/** Answers from `--var`, the ENC, the facts and the node's name, in that order. */
export function scopeFor(project: Project, node: NodeDescription): HieraScope {
  const facts = node.facts === undefined ? undefined : readFacts(project, node.facts);
  const parameters = project.encNodes().find(({ name }) => name === node.name)?.parameters;
  const identity = node.name === undefined ? undefined : identityOf(node.name);
  return ({ name, keys }) => {
    const isFact = name === 'facts';
    const written = isFact ? keys : [name, ...keys];
    const modern = (written.length === 1 && project.builtins().facts.get(written[0]!)?.modernPath) || written;
    const paths = [written.join('.'), modern.join('.')];
    const given = paths.map((path) => node.variables.get(path)).find((value) => value !== undefined);
    if (given !== undefined) return given;
    const found =
      (isFact ? undefined : dig(parameters?.get(name)?.value, keys)) ?? dig(facts, written) ?? dig(facts, modern);
    if (found) return interpolated(found);
    // A fact that the file lacks is not set, but a manifest may set any other variable.
    return identity?.get(paths[1]!) ?? (facts && isFact ? '' : undefined);
  };
}
