import {
  defineRule,
  type Fix,
  perObject,
  type Reference,
  type RuleContext,
  type Signature,
  Spellings,
} from '@pplint/linter/api';
import { reportUnknownArguments } from '../bolt/arguments.ts';
import { didYouMeanHelp, nameAt, reportFault } from '../catalog/support.ts';
import { CALLING_FILES, describeOwner, isApplied, literalReferences, meant, reportIfReached } from './support.ts';

const MAX_LISTED = 8;

function otherHelp({ analysis }: RuleContext, { parameters, source }: Signature, name: string): string | undefined {
  const parent = source?.node.type === 'ClassDefinition' ? source.node.parent?.value : undefined;
  const inherited = parent === undefined ? undefined : analysis.signature({ kind: 'class', name: parent });
  if (inherited?.status === 'found' && inherited.value.parameters.has(name)) {
    return `it is a parameter of the parent class '${inherited.value.name}', and parameters are not inherited`;
  }
  if (parameters.size > MAX_LISTED) return undefined;
  return parameters.size === 0 ? 'it takes no parameters' : `it takes ${[...parameters.keys()].join(', ')}`;
}

/** A fix edits one file, so only where the definition is in this one. */
function addParameter({ file }: RuleContext, { source, name: owner }: Signature, { name }: Reference): Fix | undefined {
  if (source?.file !== file || !/^[a-z_]\w*$/.test(name)) return undefined;
  const { node } = source;
  if (node.type !== 'ClassDefinition' && node.type !== 'DefineDefinition') return undefined;
  const last = node.parameters?.items.at(-1);
  const parameter = `$${name} = undef`;
  const at = last?.end ?? (node.parameters ? node.parameters.start + 1 : node.name.end);
  const before = last && file.text.slice(file.lines.startOf(file.lines.lineAt(last.start)), last.start);
  const separator = before?.trim() === '' ? `,\n${before}` : ', ';
  const text = last ? separator + parameter : node.parameters ? parameter : ` (${parameter})`;
  return { title: `Add $${name} to ${owner}`, safety: 'suggestion', edits: [{ start: at, end: at, text }] };
}

const parameterNames = perObject(({ parameters }: Signature) => new Spellings(parameters.keys()));

export default defineRule({
  name: 'unknown_parameter',
  presets: ['recommended'],
  summary: 'A class, resource type, EPP template, plan or task is given a parameter that it does not have.',
  why: 'The catalog does not compile, or the plan fails.',
  mayBeWrong: 'The server may have another version of the module than the one that pplint sees.',
  bad: `file { '/etc/motd': onwer => 'root' }`,
  good: `file { '/etc/motd': owner => 'root' }`,
  severity: 'error',
  files: CALLING_FILES,
  onBrokenCode: true,
  create(context) {
    const { analysis } = context;
    reportUnknownArguments(context);
    for (const reference of literalReferences(context, 'parameter')) {
      const { name, node, owner } = reference;
      const found = analysis.signature(owner!);
      if (found.status !== 'found' || analysis.accepts(found.value, name)) continue;
      const signature = found.value;
      const suggestion = analysis.suggest(reference);
      reportIfReached(context, node, {
        at: reference,
        message: `${describeOwner(signature)} has no parameter '${name}'`,
        help: otherHelp(context, signature, name),
        fix: addParameter(context, signature, reference),
        ...meant(context, reference, name, suggestion),
        related: signature.location && [{ at: signature.location, message: 'defined here' }],
        unproven: !isApplied(context, reference),
      });
    }
  },
  checkCatalog(context) {
    for (const fault of context.catalog.faults('unknownParameter')) {
      const { signature, name } = fault;
      reportFault(context, fault, {
        at: nameAt(context, fault.at, name),
        message: `${describeOwner(signature)} is given the unknown parameter '${name}'`,
        help: didYouMeanHelp(parameterNames(signature).nearest(name)),
        related: signature.location && [{ at: signature.location, message: 'defined here' }],
      });
    }
  },
});
