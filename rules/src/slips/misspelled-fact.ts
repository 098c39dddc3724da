import {
  type Access,
  defineRule,
  didYouMean,
  type Fact,
  type Node,
  perObject,
  type Report,
  type RuleContext,
  Spellings,
} from '@pplint/linter/api';
import { CODE_FILES, meant } from '../names/support.ts';
import { sourceOf } from '../shared/edits.ts';
import { factRead, isFactsHash } from '../shared/fact-reads.ts';
import { keysOf } from '../shared/facts.ts';
import { simpleText } from '../shared/words.ts';

type Slip = Omit<Report, 'at'> | undefined;

/** Below a fact, the other paths that end in the key. */
function pathsTo(fact: Fact, key: string): string[] {
  return [...fact.children].flatMap(([name, child]) => (name === key ? child.name : pathsTo(child, key)));
}

/** Code that is ready for older releases of Facter first asks whether their keys are there. */
function isTested({ analysis, file }: RuleContext, node: Access): boolean {
  const isAsked = (it: Node): boolean => 'test' in it && sourceOf(file, it.test).includes(sourceOf(file, node));
  return analysis.ancestors(file, node).some(isAsked);
}

function belowFact(context: RuleContext, node: Access, key: string): Slip {
  const { target, keys } = node;
  const parent = factRead(context, target);
  if (parent?.kind !== 'core' || parent.children.size === 0) return undefined;
  if (parent.children.has(key) || parent.children.has('*')) return undefined;
  const message = `the fact ${parent.name} has no key '${key}'`;
  const near = didYouMean(key, parent.children.keys());
  if (near !== undefined) return { message, ...meant(context, keys[0]!, key, near) };
  const [elsewhere] = pathsTo(context.project.builtins().fact(parent.name.split('.')[0]!)!, key);
  if (elsewhere && !elsewhere.includes('*'))
    return { message, help: `did you mean $facts${keysOf(elsewhere.split('.'))}?` };
  return isTested(context, node) ? undefined : { message, help: `it has ${[...parent.children.keys()].join(', ')}` };
}

/** A module that is not installed may define any fact, so it takes a dotted path, or a slip from a long name. */
function atTop(context: RuleContext, { keys }: Access, key: string): Slip {
  const { project } = context;
  const { facts } = project.builtins();
  const path = key.split(/\.|::/);
  const isPath = path.length > 1 && facts.get(path[0]!)?.children.has(path[1]!);
  const near = isPath || facts.has(key) ? undefined : nearFact(facts, key);
  if ((!isPath && near === undefined) || project.findFact(key)) return undefined;
  const message = `there is no fact '${key}'`;
  return { message, ...(isPath ? { help: `write $facts${keysOf(path)}` } : meant(context, keys[0]!, key, near)) };
}

const namesOf = perObject((facts: ReadonlyMap<string, Fact>) => new Spellings(facts.keys()));

/** Shorter names are a slip away from too many that sites give their own facts. */
const MIN_LENGTH = 6;

function nearFact(facts: ReadonlyMap<string, Fact>, key: string): string | undefined {
  const isSlip = (name: string): boolean => name.length >= MIN_LENGTH && !key.startsWith(name) && !/\d/.test(key);
  return namesOf(facts).within(key, 1).find(isSlip);
}

export default defineRule({
  name: 'misspelled_fact',
  presets: ['recommended'],
  category: 'fault',
  summary: 'A key is read that a core fact does not have.',
  why: 'It gives undef, so a condition on it never holds and a string gets nothing. Puppet says nothing.',
  mayBeWrong: 'A custom fact that pplint does not see may have that name, or add that key.',
  bad: `notice($facts['os']['familly'])`,
  good: `notice($facts['os']['family'])`,
  files: CODE_FILES,
  create: (context) => ({
    Access(node) {
      const key = node.keys.length === 1 ? simpleText(node.keys[0]) : undefined;
      if (key === undefined) return;
      const slip = isFactsHash(node.target) ? atTop(context, node, key) : belowFact(context, node, key);
      if (slip) context.report({ at: node.keys[0]!, ...slip });
    },
  }),
});
