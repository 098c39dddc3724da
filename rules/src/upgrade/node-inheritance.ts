import {
  defineRule,
  type Expression,
  type Fix,
  type NodeDefinition,
  type RuleContext,
  type SourceFile,
} from '@pplint/linter/api';
import { indentAt, insert, isBlank, lineAfter, replace, sourceOf, unsafeFix, within } from '../shared/edits.ts';
import { simpleText } from '../shared/words.ts';

interface NodeIn {
  readonly file: SourceFile;
  readonly node: NodeDefinition;
}

function nameOf(match: Expression): string | undefined {
  return match.type === 'Default' ? 'default' : simpleText(match)?.toLowerCase();
}

function nodesByName({ file, project }: RuleContext): Map<string | undefined, NodeIn> {
  const nodes = new Map<string | undefined, NodeIn>();
  for (const source of [...project.mainManifests().flatMap((path) => project.source(path) ?? []), file]) {
    for (const node of source.tree.statements) {
      if (node.type === 'NodeDefinition')
        for (const match of node.matches) nodes.set(nameOf(match), { file: source, node });
    }
  }
  nodes.delete(undefined);
  return nodes;
}

function isPlainInclude(statement: Expression): boolean {
  return (
    statement.type === 'Call' && simpleText(statement.callee) === 'include' && statement.arguments.every(simpleText)
  );
}

/** What the ancestors include, oldest first. Undefined if they do anything else, which would not be safe to repeat. */
function inheritedIncludes(
  nodes: ReadonlyMap<string | undefined, NodeIn>,
  child: NodeDefinition,
): string[] | undefined {
  const includes: string[] = [];
  const seen = new Set([child]);
  for (let name = child.parent; name;) {
    const parent = nodes.get(nameOf(name));
    if (!parent || seen.has(parent.node) || !parent.node.body.statements.every(isPlainInclude)) return undefined;
    seen.add(parent.node);
    includes.unshift(...parent.node.body.statements.map((statement) => sourceOf(parent.file, statement)));
    name = parent.node.parent;
  }
  return includes;
}

function copyIncludes(
  { file, settings }: RuleContext,
  node: NodeDefinition,
  includes: readonly string[],
): Fix | undefined {
  const clause = { start: node.matches.at(-1)!.end, end: node.parent!.end };
  if (within(file.comments, clause).length > 0) return undefined;
  const opening = node.body.start + 1;
  const first = node.body.statements[0];
  const rest = lineAfter(file, opening);
  const endsLine = isBlank(rest) || rest.trimStart().startsWith('#');
  const indent = first ? indentAt(file, first.start) : indentAt(file, node.start) + ' '.repeat(settings.indentWidth);
  const copy = endsLine
    ? insert(opening + rest.length, includes.map((include) => `\n${indent}${include}`).join(''))
    : insert(opening, includes.map((include) => ` ${include}`).join('') + (rest.startsWith(' ') ? '' : ' '));
  return unsafeFix("Copy the parent's includes", replace(clause, ''), copy);
}

export default defineRule({
  name: 'node_inheritance',
  presets: ['upgrade'],
  summary: 'A node inherits from another.',
  why: 'Puppet 4 removed node inheritance. Where the parent only includes classes, the fix copies those lines.',
  bad: `node 'base' {\n  include ntp\n}\nnode 'web' inherits 'base' {\n  include nginx\n}`,
  good: `node 'web' {\n  include ntp\n  include nginx\n}`,
  severity: 'error',
  fix: 'unsafe',
  fixSafety:
    "The copied lines no longer follow a change to the parent, and the included classes now see the child's variables.",
  onBrokenCode: true,
  create(context) {
    let nodes: Map<string | undefined, NodeIn> | undefined;
    return {
      NodeDefinition(node) {
        if (!node.parent) return;
        const includes = inheritedIncludes((nodes ??= nodesByName(context)), node);
        context.report({
          at: node.parent,
          message: 'node inheritance was removed in Puppet 4',
          help: "move the parent's code to a class such as profile::base, and include that in each node",
          fix: includes && copyIncludes(context, node, includes),
        });
      },
    };
  },
});
