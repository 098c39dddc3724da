import { defineRule, layerIn, layerModules, type Node, type Reference } from '@pplint/linter/api';
import { classDeclarations } from './layers.ts';

const HELP = 'write one role that includes the profiles of both';

export default defineRule({
  name: 'one_role_per_node',
  presets: ['roles-profiles'],
  summary: 'A node definition, or the ENC, gives a node more than one role.',
  why: 'The pair is a kind of machine that has no name, and that nobody tests.',
  mayBeWrong: 'One of the two may be a part of roles, which only lives among them.',
  bad: `node 'web1' { include role::web, role::db }`,
  good: `node 'web1' { include role::web_and_db }`,
  options: layerModules,
  create(context) {
    const { analysis, file, options, project, report } = context;
    const blockOf = ({ node }: Reference): Node =>
      analysis.ancestors(file, node).findLast(({ type }) => type === 'Block')!;
    const encloses = (outer: Node, inner: Node): boolean => outer.start <= inner.start && inner.end <= outer.end;
    const runTogether = (a: Reference, b: Reference): boolean =>
      encloses(blockOf(a), blockOf(b)) || encloses(blockOf(b), blockOf(a));
    const isAlternative = ({ node }: Reference): boolean =>
      analysis.ancestors(file, node).some(({ type }) => type === 'Selector');

    let hasNodes = false;
    return {
      NodeDefinition() {
        hasNodes = true;
      },
      end() {
        if (!hasNodes) return;
        const rolesByNode = new Map<Node, Reference[]>();
        for (const role of classDeclarations(context)) {
          if (role.within?.type !== 'NodeDefinition' || layerIn(project, role.name, options) !== 'role') continue;
          if (role.computed || isAlternative(role)) continue;
          const earlier = rolesByNode.get(role.within) ?? [];
          rolesByNode.set(role.within, [...earlier, role]);
          const first = earlier.find((other) => other.name !== role.name && runTogether(other, role));
          if (!first) continue;
          const related = [{ at: first, message: 'its first role' }];
          report({ at: role, message: `this node has both ${first.name} and ${role.name}`, related, help: HELP });
        }
      },
    };
  },
  checkCatalog({ catalog: { entryPoint }, project, options, report }) {
    const node = project.encNodes().find(({ name }) => entryPoint.kind === 'node' && name === entryPoint.name);
    const [first, ...others] = node?.classes.filter(({ name }) => layerIn(project, name, options) === 'role') ?? [];
    for (const role of others) {
      const related = [{ at: first!, message: 'its first role' }];
      report({ at: role, message: `${entryPoint.name} has both ${first!.name} and ${role.name}`, related, help: HELP });
    }
  },
});
