import {
  type DataNode,
  type FactSet,
  fieldOf,
  type HieraScope,
  type Project,
  scalarText,
  stringOf,
} from '@pplint/project';

export interface NodeDescription {
  readonly name: string | undefined;
  readonly facts: FactSet | undefined;
  /** Top-scope variables, or facts by their dotted path. */
  readonly variables: ReadonlyMap<string, string>;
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
  const { facts } = node;
  const certname = node.name ?? facts?.certname;
  const parameters = project.encNodes().find(({ name }) => name === certname)?.parameters;
  const identity = certname === undefined ? undefined : identityOf(certname);
  return ({ name, keys }) => {
    const isFact = name === 'facts';
    const written = isFact ? keys : [name, ...keys];
    const modern = (written.length === 1 && project.builtins().facts.get(written[0]!)?.modernPath) || written;
    const paths = [written.join('.'), modern.join('.')];
    const given = paths.map((path) => node.variables.get(path)).find((value) => value !== undefined);
    if (given !== undefined) return given;
    const fact = name === 'trusted' ? facts?.trusted : facts?.values.get(written[0]!);
    const found = (isFact ? undefined : dig(parameters?.get(name)?.value, keys)) ?? dig(fact, written.slice(1));
    if (found) return interpolated(found);
    const isOfCertificate = name === 'trusted' || paths[0] === 'clientcert';
    const implied = !facts || isOfCertificate ? identity?.get(paths[1]!) : undefined;
    // A fact that the file lacks is not set, but a manifest may set any other variable.
    const isAbsent = isOfCertificate ? facts?.trusted : facts && (isFact || project.findFact(name));
    return implied ?? (isAbsent ? '' : undefined);
  };
}
