import { type Attribute, defineRule, type Node, type ResourceBody } from '@pplint/linter/api';
import { resourceTypeOf } from '../shared/resources.ts';

/** A splat may hold any of the others. */
const GUARDS: ReadonlySet<string> = new Set(['creates', 'onlyif', 'unless', 'refreshonly', '*']);

function isGuarded({ attributes }: { readonly attributes: readonly Attribute[] }): boolean {
  return attributes.some(({ name }) => GUARDS.has(name.value));
}

export default defineRule({
  name: 'exec_idempotency',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-exec_idempotency-check' },
  summary: 'An `exec` has none of `creates`, `onlyif`, `unless` and `refreshonly`.',
  why: 'Its command then runs on every Puppet run, and every run reports a change.',
  mayBeWrong: 'A default in another file may guard it, or it may be meant to run every time.',
  bad: `exec { '/usr/bin/newaliases': }`,
  good: `exec { '/usr/bin/newaliases': refreshonly => true }`,
  create({ definition, report }) {
    const unguarded: { body: ResourceBody; scope: Node | undefined }[] = [];
    const guardedByDefault = new Set<Node | undefined>();
    return {
      ResourceDefaults(node) {
        if (resourceTypeOf(node) === 'exec' && isGuarded(node)) guardedByDefault.add(definition());
      },
      Resource(node) {
        if (resourceTypeOf(node) !== 'exec') return;
        const defaults = node.bodies.find(({ title }) => title.type === 'Default');
        if (defaults && isGuarded(defaults)) return;
        for (const body of node.bodies) {
          if (body !== defaults && !isGuarded(body)) unguarded.push({ body, scope: definition() });
        }
      },
      end() {
        for (const { body, scope } of unguarded) {
          if (guardedByDefault.has(scope) || guardedByDefault.has(undefined)) continue;
          report({
            at: body.colon,
            message: 'exec runs on every Puppet run',
            help: 'add creates, onlyif, unless or refreshonly',
          });
        }
      },
    };
  },
});
