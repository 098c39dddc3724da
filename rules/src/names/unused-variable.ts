import {
  argumentsOf,
  type Binding,
  calledName,
  defineRule,
  type ErbVariables,
  type Expression,
  literalText,
  type Node,
  type RuleContext,
  walk,
} from '@pplint/linter/api';
import { CODE_FILES } from './support.ts';

/** They read variables whose names stand in a string. */
const READS_BY_NAME = new Set(['inline_epp', 'getvar', 'defined', 'is_defined']);

/** Undefined if the template may read any variable. One without its `@` is another fault. */
const namesIn = (variables: ErbVariables | undefined): string[] | undefined =>
  variables && !variables.open
    ? [...variables.reads, ...variables.bareNames, ...variables.globals].map(({ name }) => name)
    : undefined;

function readByTemplate({ analysis, project }: RuleContext, name: string | undefined): string[] | undefined {
  const found = name === undefined ? undefined : project.findTemplate(name);
  const template = found?.status === 'found' ? project.text(found.value) : undefined;
  return namesIn(template && analysis.erbVariables(template));
}

function wordsIn({ file }: RuleContext, node: Expression): string[] | undefined {
  if (node.type !== 'String' && node.type !== 'Heredoc') return undefined;
  const text = literalText(node) ?? (node.type === 'Heredoc' ? file.text.slice(node.body.start, node.body.end) : '');
  return /\b(?:inline_)?template\b/.test(text) ? undefined : (text.match(/\w+/g) ?? []);
}

/** The names that templates and functions in the scope read; undefined if that could be any. */
function readIndirectly(context: RuleContext, root: Node): Set<string> | undefined {
  const { analysis, file } = context;
  let names: Set<string> | undefined = new Set();
  const add = (found: string[] | undefined): void => {
    if (!found) names = undefined;
    for (const name of found ?? []) names?.add(name);
  };
  walk(root, (node) => {
    if (node.type !== 'Call' && node.type !== 'MethodCall') return;
    const called = calledName(node) ?? '';
    const values = argumentsOf(node);
    if (READS_BY_NAME.has(called)) {
      if (values[0] && values[0].type !== 'Access') add(wordsIn(context, values[0]));
    } else if (called === 'inline_template') {
      for (const value of values) add(namesIn(analysis.inlineErbVariables(file, value)));
    } else if (called.endsWith('template') && called !== 'find_template') {
      for (const value of values) {
        const reference = analysis.references(file).find((it) => it.node === value && it.kind === 'template');
        add(readByTemplate(context, reference && !reference.computed ? reference.name : undefined));
      }
    }
  });
  return names;
}

function isCandidate({ name, scope, site, value, reads }: Binding): boolean {
  if (reads.length > 0 || site.type !== 'Assignment' || !value) return false;
  const isDiscarded = name.startsWith('_') && (name === '_' || value.type === 'Call' || value.type === 'MethodCall');
  return !isDiscarded && !scope.bindings.get(name)!.some((other) => other.reads.length > 0);
}

/** The last statement of a function or lambda gives its value, assignment or not. */
function givesValue({ analysis, file }: RuleContext, { site, scope }: Binding): boolean {
  if (scope.node.type !== 'FunctionDefinition' && scope.node.type !== 'Lambda') return false;
  const ancestors = analysis.ancestors(file, site);
  const call = ancestors[ancestors.indexOf(scope.node) - 1];
  if (scope.node.type === 'Lambda' && calledName(call!) === 'each') return false;
  const path = [...ancestors.slice(ancestors.indexOf(scope.node)), site];
  return path.every((node, index) => node.type !== 'Block' || node.statements.at(-1) === path[index + 1]);
}

export default defineRule({
  name: 'unused_variable',
  presets: ['recommended'],
  summary: 'A local variable is assigned and never read.',
  why: 'It is a leftover, or the code reads another variable by mistake. ERB templates count as readers.',
  mayBeWrong: "A Ruby function may read the variable from its caller's scope.",
  bad: `define app::unit { $mode = '0600'\n  file { $title: mode => '0644' } }`,
  good: `define app::unit { $mode = '0600'\n  file { $title: mode => $mode } }`,
  files: CODE_FILES,
  create(context) {
    const { analysis, file, report } = context;
    const { scopes, reads } = analysis.variables(file);
    for (const { node, bindings } of scopes) {
      // Other code can read the variables of a class, of a node and of top scope.
      const { type } = node;
      if (type === 'ClassDefinition' || type === 'NodeDefinition' || (type === 'Program' && file.dialect !== 'epp'))
        continue;
      const unread = Array.from(bindings.values(), (same) => same[0]!).filter(isCandidate);
      if (unread.length === 0) continue;
      const indirect = readIndirectly(context, node);
      // A read that comes too early is another fault.
      for (const { variable, bindings: seen } of reads.values()) {
        if (seen.length === 0 && variable.start >= node.start && variable.end <= node.end) indirect?.add(variable.name);
      }
      for (const binding of indirect ? unread : []) {
        if (indirect!.has(binding.name) || givesValue(context, binding)) continue;
        report({ at: binding.variable, message: `'$${binding.name}' is never read`, help: 'use it or remove it' });
      }
    }
  },
});
