import {
  calledName,
  defineRule,
  type Expression,
  type Lambda,
  type Node,
  type RuleContext,
  walk,
} from '@pplint/linter/api';
import { sourceOf } from '../shared/edits.ts';
import { flatten } from '../shared/words.ts';

/** Nothing in it can differ from one round to the next. */
function isConstant({ analysis, file }: RuleContext, title: Node, loop: Lambda): boolean {
  let isIt = title.type !== 'Default';
  walk(title, (node) => {
    const bindings = node.type === 'Variable' ? analysis.variables(file).reads.get(node)?.bindings : undefined;
    const isOfRound = bindings?.some(({ site }) => site.start >= loop.start && site.end <= loop.end);
    if (isOfRound || calledName(node) || (node.type === 'Variable' && /^\d+$/.test(node.name))) isIt = false;
  });
  return isIt;
}

const mayEndEarly = (loop: Lambda): boolean => {
  let may = false;
  walk(loop, (node) => void (may ||= /^(?:break|next|return)$/.test(calledName(node) ?? '')));
  return may;
};

const isSingle = (node: Expression | undefined): boolean => node?.type === 'Array' && node.elements.length < 2;

export default defineRule({
  name: 'constant_title_in_loop',
  presets: ['recommended'],
  category: 'fault',
  summary: 'Every round of a loop declares a resource under the same title.',
  why: 'It works while the list has one item. With the second, the resource is declared twice.',
  mayBeWrong: 'The list may never have more than one item.',
  bad: `class users (Array $names) {\n  $names.each |$user| {\n    file { '/home': ensure => directory }\n    file { "/home/\${user}": ensure => directory }\n  }\n}`,
  good: `class users (Array $names) {\n  file { '/home': ensure => directory }\n  $names.each |$user| {\n    file { "/home/\${user}": ensure => directory }\n  }\n}`,
  create: (context) => ({
    Resource({ bodies }, ancestors) {
      const [call, loop, block] = ancestors.filter(({ type }) => type !== 'Relationship').slice(-3);
      if (block?.type !== 'Block' || loop?.type !== 'Lambda' || !/^(?:each|map)$/.test(calledName(call!) ?? '')) return;
      const titles = bodies.flatMap(({ title }) => flatten(title)).filter((title) => isConstant(context, title, loop));
      if (
        titles.length === 0 ||
        mayEndEarly(loop) ||
        isSingle(call!.type === 'MethodCall' ? call!.receiver : undefined)
      )
        return;
      for (const title of titles) {
        context.report({
          at: title,
          message: `${sourceOf(context.file, title)} is declared again in each round, as a duplicate`,
          help: "declare it before the loop, or put the loop's variable in its title",
        });
      }
    },
  }),
});
