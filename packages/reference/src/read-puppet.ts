import { type Analysis, type Declared } from '@pplint/analysis';
import type { Range } from '@pplint/grammar';
import { singleQuoted } from '@pplint/grammar/quoting';
import type { DataNode, Module, SourceFile } from '@pplint/project';
import { describe, returnsOf } from './describe.ts';
import type { Entry } from './model.ts';

const KINDS = { ClassDefinition: 'class', DefineDefinition: 'define', PlanDefinition: 'plan' } as const;

function asPuppet(node: DataNode): string | undefined {
  if (node.kind === 'unknown') return undefined;
  if (node.kind === 'scalar') {
    return typeof node.value === 'string' ? singleQuoted(node.value) : `${node.value ?? 'undef'}`;
  }
  const pairs =
    node.kind === 'list'
      ? node.items.map((item) => [item])
      : [...node.entries.values()].map((it) => [it.key, it.value]);
  const texts = pairs.map((pair) => pair.map(asPuppet));
  if (texts.flat().includes(undefined)) return undefined;
  const inner = texts.map((pair) => pair.join(' => ')).join(', ');
  return node.kind === 'list' ? `[${inner}]` : inner === '' ? '{}' : `{ ${inner} }`;
}

/** What the module's own data gives every node that has no more particular layer. */
function defaultFromData({ project }: Analysis, module: Module, key: string): string | undefined {
  for (const { path, bindings, exact } of project.hiera.sources(module)) {
    const entry = exact && bindings.length === 0 ? project.hiera.entries(path)?.get(key) : undefined;
    if (entry) return asPuppet(entry.value);
  }
  return undefined;
}

export function readDefinition(
  analysis: Analysis,
  module: Module,
  file: SourceFile,
  { name, node }: Declared,
): Entry[] {
  if (node.type === 'NodeDefinition') return [];
  const source = (range: Range | undefined): string | undefined =>
    range && file.text.slice(range.start, range.end).replaceAll('\r\n', '\n');
  const doc = analysis.docComment(file, node);
  if (node.type === 'TypeAlias') {
    return [{ kind: 'dataType', name: node.name.value, ...describe(doc), aliasOf: source(node.value) }];
  }

  const parameters = (node.parameters?.items ?? []).map(({ variable, dataType, defaultValue, rest }) => ({
    name: `${rest ? '*' : ''}${variable.name}`,
    type: source(dataType),
    default:
      (defaultValue?.type === 'Heredoc'
        ? `${source(defaultValue)}\n${source(defaultValue.body)}`
        : source(defaultValue)) ??
      (node.type === 'ClassDefinition' ? defaultFromData(analysis, module, `${name}::${variable.name}`) : undefined),
  }));
  const described = describe(doc, parameters);
  if (node.type !== 'FunctionDefinition') return [{ kind: KINDS[node.type], name, ...described }];

  const written = parameters.map(
    (it) => `${it.type ?? 'Any'} ${it.name.replace(/^\*?/, '$&$$')}${it.default ? ` = ${it.default}` : ''}`,
  );
  const overload = {
    signature: `${name}(${written.join(', ')})`,
    text: '',
    tags: described.tags.filter(({ tag }) => ['return', 'raise', 'option', 'enum'].includes(tag)),
    parameters: described.parameters,
    returns: returnsOf(described, source(node.returnType)),
  };
  return [{ kind: 'function', name, ...described, parameters: [], language: 'Puppet Language', overloads: [overload] }];
}
