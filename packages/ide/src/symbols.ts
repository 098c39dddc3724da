import { capitalize, type Declared } from '@pplint/analysis';
import { forEachChild, type Node, type Range } from '@pplint/grammar';
import type { Location, SourceFile } from '@pplint/project';
import { type Code, found, locationIn, sourceAt } from './code.ts';
import { bestMatches } from './fuzzy.ts';
import { excerpt } from './markdown.ts';

export type SymbolKind = Declared['kind'] | 'parameter' | 'variable' | 'resource';

export interface OutlineItem extends Range {
  readonly name: string;
  readonly kind: SymbolKind;
  readonly nameRange: Range;
  readonly children: readonly OutlineItem[];
}

interface WorkspaceSymbol extends Location {
  readonly name: string;
  readonly kind: SymbolKind;
}

const MAX_WORKSPACE_SYMBOLS = 200;
const KINDS = ['class', 'resourceType', 'function', 'dataType', 'plan'] as const;

export const displayName = ({ kind, name }: Pick<Declared, 'kind' | 'name'>): string =>
  kind === 'dataType' && name === name.toLowerCase() ? capitalize(name) : name;

export function outline(code: Code, path: string): OutlineItem[] {
  const file = sourceAt(code, path);
  if (!file) return [];
  const declared = new Map<Node, Declared>(code.analysis.definitions(file).map((one) => [one.node, one]));
  const textOf = ({ start, end }: Range): string => excerpt(file.text.slice(start, end));

  const collect = (parent: Node, items: OutlineItem[]): OutlineItem[] => {
    const add = (node: Range, kind: SymbolKind, nameRange: Range, name: string, children: OutlineItem[] = []): void => {
      if (name)
        items.push({ start: node.start, end: Math.max(node.end, nameRange.end), kind, nameRange, name, children });
    };
    forEachChild(parent, (node) => {
      const definition = declared.get(node);
      if (definition) {
        const name = node.type === 'TypeAlias' ? node.name.value : excerpt(definition.name);
        add(node, definition.kind, definition, name, collect(node, []));
      } else if (node.type === 'Parameter') add(node, 'parameter', node.variable, textOf(node.variable));
      else if (node.type === 'Assignment') add(node, 'variable', node.left, textOf(node.left));
      else if (node.type === 'Resource') {
        for (const body of node.bodies) {
          const range = node.bodies.length === 1 ? node : body;
          add(range, 'resource', body.title, `${textOf(node.resourceType)} ${textOf(body.title)}`);
        }
      } else collect(node.type === 'Lambda' ? node.body : node, items);
    });
    return items;
  };
  return collect(file.tree, []);
}

/** Only the files of the best matches are parsed. */
export function workspaceSymbols(code: Code, query: string): WorkspaceSymbol[] {
  const { analysis, project } = code;
  const inFile = (file: SourceFile | undefined): WorkspaceSymbol[] =>
    file
      ? analysis
          .definitions(file)
          .map((one) => ({ ...locationIn(file.path, one), kind: one.kind, name: displayName(one) }))
      : [];
  const inModules = project
    .modules()
    .flatMap((module) => KINDS.flatMap((kind) => analysis.names(kind, module.name).map((name) => ({ kind, name }))));
  const inMain = project.mainManifests().flatMap((path) => inFile(project.source(path)));
  return bestMatches([...inMain, ...inModules], query, MAX_WORKSPACE_SYMBOLS).flatMap((match) => {
    if ('path' in match) return [match];
    const locations = found(analysis.locate({ kind: match.kind, name: match.name.toLowerCase() })) ?? [];
    return locations.map((location) => ({ ...location, kind: match.kind, name: displayName(match) }));
  });
}
