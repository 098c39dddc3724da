import {
  type Access,
  defineRule,
  type Expression,
  literalText,
  type Node,
  normalName,
  perObject,
  regexFault,
  type RuleContext,
} from '@pplint/linter/api';
import { TYPED_FILES, reportIfReached } from './support.ts';

/** What stands in the brackets, as one letter each: Type, String, Integer, Float, Boolean, Regex, Hash, Default, Undef. */
const LETTERS: Partial<Record<Expression['type'], string>> = {
  TypeName: 'T',
  String: 'S',
  Name: 'S',
  Boolean: 'B',
  Regex: 'R',
  Hash: 'H',
  Default: 'D',
  Undef: 'U',
};

function letterOf(node: Expression): string | undefined {
  if (node.type === 'Number') return node.form === 'float' ? 'F' : 'I';
  if (node.type === 'Unary')
    return node.operator === '-' && node.operand.type === 'Number' ? letterOf(node.operand) : undefined;
  return node.type === 'Access' && node.target.type === 'TypeName' ? 'T' : LETTERS[node.type];
}

const SIZE = '(?:[ID]{1,2}|T)';
const ONE_TYPE = ['T', 'one type'] as const;
const NOTHING = ['', 'no parameters'] as const;

/** The letters that each type takes, and those in words. */
const PARAMETERS: Readonly<Record<string, readonly [letters: string, wanted: string]>> = {
  array: [`T${SIZE}?|[ID]{2}`, 'the type of its items, and then a size, as in Array[String, 1]'],
  hash: [`TT${SIZE}?|[ID]{2}`, 'the types of its keys and its values, as in Hash[String, Integer]'],
  tuple: ['T*[ID]{0,2}', 'a type for each item, and then a size'],
  struct: ['H', "one hash from keys to types, as in Struct[{ 'port' => Integer }]"],
  variant: ['T+', "types, such as Enum['auto'] for a String or Undef for undef"],
  optional: ['[TS]', 'one type: put several in a Variant'],
  notundef: ['[TS]', 'one type: put several in a Variant'],
  enum: ['S+B?', 'Strings: put other values beside it in a Variant'],
  pattern: ['[SRT]+', 'regular expressions'],
  string: [SIZE, 'a least and a greatest length: for values, use Enum or Pattern'],
  collection: [SIZE, 'a least and a greatest size'],
  integer: ['[ID]{1,2}', 'a least and a greatest Integer'],
  float: ['[IFD]{1,2}', 'a least and a greatest number'],
  boolean: ['B', 'true or false'],
  sensitive: ONE_TYPE,
  type: ONE_TYPE,
  iterable: ONE_TYPE,
  any: NOTHING,
  data: NOTHING,
  numeric: NOTHING,
  scalar: NOTHING,
  undef: NOTHING,
};

const patternOf = perObject(([letters]: readonly [string, string]) => new RegExp(`^(?:${letters})$`));

const SIZED = /^(?:array|hash|string|collection|integer|float)$/;

/** An alias, and a type in YAML or JSON, is read by a parser of its own, which lets more pass for these. */
const LENIENT_IN_ALIAS = /^(?:tuple|integer|float)$/;

function isPlainAlias({ project }: RuleContext, name: string): boolean {
  const found = project.builtins().dataTypes.has(name) ? undefined : project.findTypeAlias(name);
  return found?.status === 'found' && !/\b(?:Object|TypeSet)\b/.test(found.value.file.text);
}

function faultIn(context: RuleContext, { keys }: Access, name: string, isInAlias: boolean): string | undefined {
  const letters = keys.map(letterOf);
  // A variable may be an Array, which counts as its items.
  if (letters.includes(undefined)) return undefined;
  const parameters = Object.hasOwn(PARAMETERS, name) ? PARAMETERS[name] : undefined;
  if (!parameters) return isPlainAlias(context, name) ? 'is an alias, and takes no parameters' : undefined;
  if (!patternOf(parameters).test(letters.join('')))
    return isInAlias && LENIENT_IN_ALIAS.test(name) ? undefined : `takes ${parameters[1]}`;

  if (SIZED.test(name) && /[IF]{2}$/.test(letters.join(''))) {
    const [min, max] = keys.slice(-2).map((key) => (context.analysis.typeOf(context.file, key) as { min: number }).min);
    if (min! > max!) return 'takes the lower limit first';
  }
  const fault = name === 'pattern' && keys.map((key) => regexFault(literalText(key) ?? '')).find(Boolean);
  return fault ? `takes regular expressions, and Ruby refuses this one: ${fault}` : undefined;
}

/** Puppet works out the types of a class or defined type where no variable is set. */
function variableInSignature(node: Access, ancestors: readonly Node[]): Expression | undefined {
  const variable = node.keys.find(({ type }) => type === 'Variable');
  const index = variable ? ancestors.findLastIndex(({ type }) => type === 'Parameter') : -1;
  const parameter = ancestors[index];
  const isInType = parameter?.type === 'Parameter' && node.end <= parameter.variable.start;
  const owner = ancestors.slice(0, index).findLast(({ type }) => type !== 'ParameterList')?.type;
  return isInType && (owner === 'ClassDefinition' || owner === 'DefineDefinition') ? variable : undefined;
}

export default defineRule({
  name: 'invalid_data_type',
  presets: ['recommended'],
  summary: 'A data type has the wrong number or kind of parameters in its brackets.',
  why: 'The catalog does not compile, whatever value the type is asked about. In an alias that nothing uses, it is a warning.',
  mayBeWrong: 'Puppet looks at an alias only when a value needs it, so one that nothing uses does no harm.',
  bad: `class web (Hash[String] $ports = {}) { }`,
  good: `class web (Hash[String, Integer] $ports = {}) { }`,
  severity: 'error',
  files: TYPED_FILES,
  create: (context) => ({
    Access(node, ancestors) {
      const { target, keys } = node;
      if (target.type !== 'TypeName') return;
      const name = normalName(target.value);
      const variable = Object.hasOwn(PARAMETERS, name) ? variableInSignature(node, ancestors) : undefined;
      if (variable) {
        const message = 'the type of a parameter cannot read a variable';
        reportIfReached(context, node, {
          at: variable,
          message,
          help: 'use a type alias, or assert_type() in the body',
        });
      }
      for (const { value } of name === 'struct' && keys[0]?.type === 'Hash' ? keys[0].entries : []) {
        if ((letterOf(value) ?? 'T') === 'T') continue;
        const message = 'this is no type, so no value fits this key of the Struct';
        reportIfReached(context, node, { at: value, message, help: "write a type, such as Enum['a']", unproven: true });
      }

      const owner = ancestors.findLast(({ type }) => type === 'TypeAlias' || type === 'FunctionDefinition');
      const alias = owner?.type === 'TypeAlias' ? normalName(owner.name.value) : undefined;
      const fault = faultIn(
        context,
        node,
        name,
        alias !== undefined || context.kind === 'task' || context.kind === 'yamlPlan',
      );
      if (!fault) return;
      // Puppet looks at an alias, and at the type of a function's parameter, only when a value needs it.
      const isLazy = alias
        ? !context.analysis.isUsed({ kind: 'dataType', name: alias })
        : owner?.type === 'FunctionDefinition';
      reportIfReached(context, node, { at: node, message: `${target.value} ${fault}`, unproven: isLazy });
    },
  }),
});
