import type { Attribute, Expression, Node } from '@pplint/grammar';
import { normalName, withoutLeadingColons } from '@pplint/grammar/names';
import { defineRule, type Rule, type RuleContext, type Visitor } from '../rule.ts';
import { matchPatterns, matchWildcards, type PathTest } from './patterns.ts';

/** An entry under `forbid` in `pplint.yaml`. */
export interface Ban {
  readonly function?: string;
  readonly class?: string;
  readonly resource_type?: string;
  readonly attribute?: string;
  readonly value?: string | number | boolean;
  readonly message: string;
  readonly files?: readonly string[];
  readonly name?: string;
}

type TextTest = (text: string) => boolean;

interface CompiledBan {
  readonly appliesTo: PathTest;
  readonly function: TextTest | undefined;
  readonly class: TextTest | undefined;
  readonly resourceType: TextTest | undefined;
  readonly attribute: TextTest | undefined;
  readonly value: TextTest | undefined;
  readonly message: string;
}

const DECLARES_CLASSES = new Set(['include', 'contain', 'require']);
const DECLARES_RESOURCES = /^(stdlib::)?(create_resources|ensure_resources?)$/;

function nameTest(pattern: string | undefined): TextTest | undefined {
  if (pattern === undefined) return undefined;
  const matches = matchWildcards(normalName(pattern));
  return (name) => matches(normalName(name));
}

function compile(directory: string, ban: Ban): CompiledBan {
  return {
    appliesTo: ban.files ? matchPatterns(directory, ban.files) : () => true,
    function: nameTest(ban.function),
    class: nameTest(ban.class),
    resourceType: nameTest(ban.resource_type),
    attribute: nameTest(ban.attribute),
    value: ban.value === undefined ? undefined : matchWildcards(String(ban.value)),
    message: ban.message,
  };
}

/** The literals that an expression is, lists or selects between, each with its text. */
function literalsIn(node: Expression | undefined): [Expression, string][] {
  switch (node?.type) {
    case 'Name':
    case 'TypeName':
    case 'String':
    case 'Boolean':
      return [[node, String(node.value)]];
    case 'Number':
      return [[node, node.raw]];
    case 'Array':
      return node.elements.flatMap(literalsIn);
    case 'Selector':
      return node.entries.flatMap((entry) => literalsIn(entry.value));
    case 'Parenthesized':
      return literalsIn(node.expression);
    default:
      return [];
  }
}

function typeOwning(ancestors: readonly Node[]): Expression | undefined {
  const owner = ancestors.findLast((node) => node.type !== 'ResourceBody');
  if (owner?.type === 'ResourceOverride') return owner.target.type === 'Access' ? owner.target.target : undefined;
  return owner && 'resourceType' in owner ? owner.resourceType : undefined;
}

function visitorFor(bans: readonly CompiledBan[], { report }: RuleContext): Visitor {
  const check = (kind: 'function' | 'class' | 'resourceType', label: string, names: Expression | undefined): void => {
    for (const [at, name] of literalsIn(names)) {
      const ban = bans.find((candidate) => !candidate.attribute && candidate[kind]?.(name));
      if (ban) report({ at, message: `${label} '${withoutLeadingColons(name)}' is forbidden here: ${ban.message}` });
    }
  };
  const checkCall = (callee: Expression, values: readonly Expression[]): void => {
    if (callee.type !== 'Name') return;
    check('function', 'the function', callee);
    if (DECLARES_CLASSES.has(callee.value)) for (const value of values) check('class', 'the class', value);
    if (DECLARES_RESOURCES.test(callee.value)) check('resourceType', 'the resource type', values[0]);
  };
  const checkAttribute = ({ name, value }: Attribute, ancestors: readonly Node[]): void => {
    for (const ban of bans) {
      if (!ban.attribute?.(name.value)) continue;
      if (ban.resourceType && !literalsIn(typeOwning(ancestors)).some(([, type]) => ban.resourceType!(type))) continue;
      if (!ban.value) report({ at: name, message: `the attribute '${name.value}' is forbidden here: ${ban.message}` });
      for (const [at, text] of literalsIn(value)) {
        if (ban.value?.(text))
          report({ at, message: `this value for '${name.value}' is forbidden here: ${ban.message}` });
      }
    }
  };
  return {
    Call: (node) => checkCall(node.callee, node.arguments),
    MethodCall: (node) => checkCall(node.name, [node.receiver, ...node.arguments]),
    ClassDefinition: (node) => check('class', 'the class', node.parent),
    Attribute: checkAttribute,
    Resource({ resourceType, bodies }) {
      const isClass = resourceType.type === 'Name' && resourceType.value === 'class';
      if (isClass) for (const { title } of bodies) check('class', 'the class', title);
      else check('resourceType', 'the resource type', resourceType);
    },
  };
}

/** One rule for each name that the bans give. */
export function rulesForBans(directory: string, bans: readonly Ban[]): Rule[] {
  const nameOf = (ban: Ban): string => ban.name ?? 'forbidden';
  return [...new Set(bans.map(nameOf))].map((name) => {
    const own = bans.filter((ban) => nameOf(ban) === name);
    const compiled = own.map((ban) => compile(directory, ban));
    return defineRule({
      name,
      summary: "Something that 'forbid' in pplint.yaml rules out.",
      why: own.map((ban) => ban.message).join(' '),
      bad: '',
      good: '',
      severity: 'error',
      category: 'style',
      files: ['manifest', 'plan', 'epp'],
      create(context) {
        const active = compiled.filter((ban) => ban.appliesTo(context.file.path));
        return active.length > 0 ? visitorFor(active, context) : undefined;
      },
    });
  });
}
