import { defineRule, matchRegex, type NodeDefinition, type Place, type RuleContext } from '@pplint/linter/api';

interface NamedNode {
  readonly name: string;
  readonly at: Place;
  readonly definition: NodeDefinition;
}

function namedNodes({ project, analysis, file }: RuleContext): NamedNode[] {
  const paths = project.mainManifests(file.path);
  const files = paths.includes(file.path)
    ? paths.flatMap((path) => (path === file.path ? file : (project.source(path) ?? [])))
    : [file];
  return files.flatMap((source) =>
    analysis.definitions(source).flatMap(({ node: definition }) => {
      if (definition.type !== 'NodeDefinition') return [];
      return definition.matches.flatMap((match) => {
        if ((match.type !== 'String' && match.type !== 'Name') || match.value === 'default') return [];
        return {
          name: match.value.toLowerCase(),
          at: { start: match.start, end: match.end, path: source.path },
          definition,
        };
      });
    }),
  );
}

export default defineRule({
  name: 'node_regex_overlap',
  presets: ['roles-profiles'],
  summary: "A node's regex also matches a node that is defined by name.",
  why: 'The name wins and the regex is passed over without a word. Once the named definition is removed, the machine takes on the other role.',
  mayBeWrong: 'The named node may be a deliberate exception.',
  bad: `node /^web\\d+$/ { include role::web }\nnode 'web9' { include role::db }`,
  good: `node /^web[1-8]$/ { include role::web }\nnode 'web9' { include role::db }`,
  create(context) {
    let named: NamedNode[] | undefined;
    return {
      NodeDefinition(node) {
        for (const at of node.matches) {
          if (at.type !== 'Regex') continue;
          named ??= namedNodes(context);
          // A regex for everything, or for a whole domain, is a fall-back.
          if (/^\^?(\.[*+]|\\\.)/.test(at.pattern)) continue;
          const taken = named.filter(({ name, definition }) => definition !== node && matchRegex(at.pattern, name));
          if (taken.length === 0) continue;
          context.report({
            at,
            message: `this regex also matches ${taken.map(({ name }) => name).join(', ')}, defined by name`,
            related: taken.map((other) => ({ at: other.at, message: 'this definition wins' })),
            help: 'narrow the regex, or mark the exception with a lint:ignore comment',
          });
        }
      },
    };
  },
});
