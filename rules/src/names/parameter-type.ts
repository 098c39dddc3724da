import {
  calledName,
  defineRule,
  type Expression,
  type Fix,
  literalText,
  matchType,
  type Mismatch,
  type PuppetType,
  type Report,
  type RuleContext,
  types,
} from '@pplint/linter/api';
import { reportMistypedArguments } from '../bolt/arguments.ts';
import { didYouMeanHelp, reportFault } from '../catalog/support.ts';
import { reportMistypedData } from '../hiera/mistyped-data.ts';
import { RESTS_ON_ASSUMPTION } from '../shared/caveats.ts';
import {
  TYPED_FILES,
  describeOwner,
  isApplied,
  literalReferences,
  meant,
  reportIfReached,
  resourceAround,
} from './support.ts';

/** The part of a literal that a mismatch is about. */
function partAt(value: Expression, { path, inKey }: Mismatch): Expression | undefined {
  let part: Expression | undefined = value;
  for (const [index, step] of path.entries()) {
    if (part?.type === 'Array') part = part.elements[step as number];
    else if (part?.type !== 'Hash') return undefined;
    else
      part = part.entries.find(({ key }) => literalText(key) === step)?.[
        inKey && index === path.length - 1 ? 'key' : 'value'
      ];
  }
  return part;
}

function rewrite({ start, end }: Expression, title: string, text: string): Fix {
  return { title, safety: 'suggestion', edits: [{ start, end, text }] };
}

/** The usual slips: quotes around a number or Boolean, none around a String, and one value for an Array. */
function remedy(
  context: RuleContext,
  expected: PuppetType,
  value: Expression,
  mismatch: Mismatch,
): Pick<Report, 'help' | 'fix'> {
  const { analysis, file } = context;
  const part = partAt(value, mismatch);
  if (mismatch.suggestion !== undefined) {
    return meant(context, part ?? value, (part && literalText(part)) ?? '', mismatch.suggestion);
  }
  // The remedies below are written in Puppet's syntax.
  if (context.kind === 'task' || context.kind === 'yamlPlan') return {};
  const source = file.text.slice(value.start, value.end);
  const suits = (type: PuppetType): boolean => matchType(expected, type).verdict === 'always';
  const text = value.type === 'String' ? value.value : '';
  const bare = /^(?:0|[1-9]\d*)$/.test(text)
    ? types.integer(Number(text))
    : /^(?:true|false)$/.test(text) && types.boolean(text === 'true');
  if (bare && suits(bare)) return { help: 'remove the quotes', fix: rewrite(value, 'Remove the quotes', text) };
  if ((value.type === 'Number' || value.type === 'Boolean') && suits(types.string(source))) {
    return { help: 'quote it', fix: rewrite(value, 'Quote it', `'${source}'`) };
  }
  if (!suits(types.array([analysis.typeOf(file, value)]))) return {};
  return { help: 'put it in an array', fix: rewrite(value, 'Put it in an array', `[${source}]`) };
}

/** What a lookup gives where Hiera has nothing. An `undef` there is mostly a way to say that Hiera must have it. */
function fallbackOf(node: Expression): Expression | undefined {
  if (node.type !== 'Call') return undefined;
  const name = calledName(node) ?? '';
  const options = node.arguments.findLast((it) => it.type === 'Hash');
  const inOptions = options?.entries.find(({ key }) => literalText(key) === 'default_value')?.value;
  const fallback =
    name === 'lookup'
      ? (node.arguments[3] ?? inOptions)
      : /^hiera(_array|_hash)?$/.test(name)
        ? node.arguments[1]
        : undefined;
  return fallback?.type === 'Undef' ? undefined : fallback;
}

function checkArguments(context: RuleContext): void {
  const { analysis, file } = context;
  for (const reference of literalReferences(context, 'parameter')) {
    const { name, site, owner } = reference;
    if ((site.type !== 'Attribute' && site.type !== 'Entry') || (site.type === 'Attribute' && site.operator === '+>'))
      continue;
    const found = analysis.signature(owner!);
    const parameter = found.status === 'found' ? found.value.parameters.get(name) : undefined;
    if (found.status !== 'found' || !parameter?.node?.dataType) continue;
    const signature = found.value;
    const match = analysis.checkParameter(signature, name, analysis.typeOf(file, site.value));
    if (match.verdict !== 'never') continue;
    const [resource] = resourceAround(context, site);
    const isVirtual = resource?.type === 'Resource' && resource.form !== 'regular';
    reportIfReached(context, site, {
      at: site.value,
      message: `parameter '${name}' of ${describeOwner(signature)} ${match.message}`,
      ...remedy(context, parameter.type, site.value, match),
      related: [{ at: parameter.location!, message: 'declared here' }],
      unproven:
        isVirtual ||
        !isApplied(context, reference) ||
        (signature.kind === 'define' && analysis.isOverridden(signature.name, name)),
    });
  }
}

export default defineRule({
  name: 'parameter_type',
  presets: ['recommended'],
  summary: 'A value does not fit the type of the class, defined type, EPP, plan or task parameter that gets it.',
  why: 'The catalog does not compile. A default or a value in Hiera that does not fit is a warning until some node is known to use it.',
  mayBeWrong: `A default or a Hiera value may be overridden for every node that would use it. ${RESTS_ON_ASSUMPTION}`,
  bad: `class web (Integer $port = 80) { }\nclass { 'web': port => '8080' }`,
  good: `class web (Integer $port = 80) { }\nclass { 'web': port => 8080 }`,
  severity: 'error',
  files: [...TYPED_FILES, 'hieraData'],
  onBrokenCode: true,
  checkText: reportMistypedData,
  create(context) {
    const { analysis, file } = context;
    checkArguments(context);
    reportMistypedArguments(context);
    return {
      Parameter(node) {
        const { dataType, defaultValue, variable, rest } = node;
        if (!dataType || !defaultValue || rest) return;
        const expected = analysis.resolveType(dataType);
        const value = fallbackOf(defaultValue) ?? defaultValue;
        const match = matchType(expected, analysis.typeOf(file, value));
        if (match.verdict !== 'never') return;
        const optional = `Optional[${file.text.slice(dataType.start, dataType.end)}]`;
        reportIfReached(context, node, {
          at: value,
          message: `bad default: parameter '${variable.name}' ${match.message}`,
          ...(defaultValue.type === 'Undef'
            ? {
                help: 'make the type Optional, or drop the default if a value is required',
                fix: rewrite(dataType, 'Make the type Optional', optional),
              }
            : remedy(context, expected, value, match)),
          // Every caller may give a value.
          unproven: true,
        });
      },
    };
  },
  checkCatalog(context) {
    for (const fault of context.catalog.faults('parameterType')) {
      const { signature, name, mismatch, origin, usedAt } = fault;
      const declared = { at: signature.parameters.get(name)!.location!, message: 'declared here' };
      const used = { at: usedAt, message: origin === 'default' ? 'no value is given here' : 'used here' };
      reportFault(context, fault, {
        message: `parameter '${name}' of ${describeOwner(signature)} ${mismatch.message},`,
        help: didYouMeanHelp(mismatch.suggestion),
        related: origin === 'argument' ? [declared] : origin === 'default' ? [used] : [declared, used],
      });
    }
  },
});
