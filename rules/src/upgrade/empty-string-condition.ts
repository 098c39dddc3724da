import { type Binding, defineRule, type Expression, type Node, type Variable, walk } from '@pplint/linter/api';
import { replace, unsafeFix } from '../shared/edits.ts';
import { simpleText } from '../shared/words.ts';

function mayBeEmpty(value: Expression | undefined): boolean {
  if (value?.type === 'Selector') return value.entries.some((entry) => mayBeEmpty(entry.value));
  if (value?.type === 'Call' && simpleText(value.callee) === 'hiera') return mayBeEmpty(value.arguments[1]);
  if (value?.type === 'Call' && simpleText(value.callee) === 'lookup' && value.arguments[1]?.type === 'Hash') {
    return value.arguments[1].entries.some(
      (entry) => simpleText(entry.key) === 'default_value' && mayBeEmpty(entry.value),
    );
  }
  return simpleText(value) === '';
}

/** A data type shows that the code was written for today's rules. */
function givesEmpty({ site, value }: Binding): boolean {
  return site.type === 'Parameter' ? !site.dataType && mayBeEmpty(site.defaultValue) : mayBeEmpty(value);
}

/** The variables whose truth decides the condition, each with the node that holds it. */
function operandsOf(node: Expression, parent: Node | undefined): [Variable, Node | undefined][] {
  if (node.type === 'Variable') return [[node, parent]];
  if (node.type === 'Parenthesized') return operandsOf(node.expression, node);
  if (node.type === 'Unary' && node.operator === '!') return operandsOf(node.operand, node);
  const isLogical = node.type === 'Binary' && (node.operator === 'and' || node.operator === 'or');
  return isLogical ? [...operandsOf(node.left, node), ...operandsOf(node.right, node)] : [];
}

function countUses(test: Expression, name: string): number {
  let count = 0;
  walk(test, (node) => {
    if (node.type === 'Variable' && node.name === name) count++;
  });
  return count;
}

export default defineRule({
  name: 'empty_string_condition',
  presets: ['upgrade'],
  category: 'fault',
  summary: 'A condition tests a variable that may be the empty string.',
  why: 'The empty string was false in Puppet 3 and is true now, so the other branch runs.',
  mayBeWrong: "The code may already be written for today's meaning, in which the empty string is true.",
  bad: `class motd ($banner = '') {\n  if $banner {\n    notice($banner)\n  }\n}`,
  good: `class motd ($banner = undef) {\n  if $banner {\n    notice($banner)\n  }\n}`,
  fix: 'unsafe',
  fixSafety: 'For the empty string, the other branch runs.',
  create({ analysis, file, report }) {
    const check = ({ test }: { readonly test: Expression }): void => {
      const operands = operandsOf(test, undefined);
      for (const [variable, parent] of operands) {
        const resolved = analysis.resolveVariable(file, variable);
        const empty =
          resolved.status === 'found' ? resolved.bindings.find(({ binding }) => givesEmpty(binding)) : undefined;
        // The condition already looks at the value in another way.
        const { name } = variable;
        if (!empty || countUses(test, name) > operands.filter(([other]) => other.name === name).length) continue;
        const both = `$${name} and $${name} != ''`;
        const { start, end } = empty.binding.variable;
        report({
          at: variable,
          message: `$${name} may be '', which is true since Puppet 4`,
          help: `use undef for "not set", or test ${both}`,
          related: [{ at: { path: empty.file.path, start, end }, message: "it gets '' here" }],
          fix: unsafeFix(
            'Test for the empty string too',
            replace(variable, parent?.type === 'Unary' ? `(${both})` : both),
          ),
        });
      }
    };
    return { If: check, Elsif: check, Unless: check };
  },
});
