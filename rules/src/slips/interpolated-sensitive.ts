import {
  type Binding,
  calledName,
  type CatalogContext,
  defineRule,
  erbTagsIn,
  type Location,
  optionsOf,
  type PuppetType,
  type Reference,
  type Report,
  type RuleContext,
  walk,
} from '@pplint/linter/api';
import { reportFault } from '../catalog/support.ts';
import { CODE_FILES, literalReferences } from '../names/support.ts';
import { isMessage } from './support.ts';

const IN_STRING: Omit<Report, 'at'> = {
  message: "a Sensitive is put into text as 'Sensitive [value redacted]'",
  help: 'unwrap it, and wrap the whole: Sensitive("password=${password.unwrap}")',
};

function isSensitive(type: PuppetType): boolean {
  const options = optionsOf(type).filter(({ kind }) => kind !== 'undef');
  return options.length > 0 && options.every(({ kind }) => kind === 'sensitive');
}

function holdsSensitive({ analysis, file }: RuleContext, { site, value }: Binding): boolean {
  if (value) return isSensitive(analysis.typeOf(file, value));
  return site.type === 'Parameter' && !!site.dataType && isSensitive(analysis.resolveType(site.dataType));
}

/** Unlike EPP, ERB does not unwrap what it prints. */
function checkErb(context: RuleContext, reference: Reference): void {
  const { analysis, file, project, report } = context;
  const found = project.findTemplate(reference.name);
  if (found.status !== 'found') return;
  const variables = analysis.variablesAt(file, reference.start).filter((it) => it.file === file);
  if (!variables.some(({ binding }) => holdsSensitive(context, binding))) return;
  const tags = erbTagsIn(project.text(found.value)?.text ?? '');
  for (const { kind, text, start, end } of tags) {
    const name = kind === 'output' ? /^\s*@(\w+)\s*$/.exec(text)?.[1] : undefined;
    const { scope } = variables.find(({ binding }) => binding.name === name)?.binding ?? {};
    if (!scope?.bindings.get(name!)!.every((binding) => holdsSensitive(context, binding))) continue;
    if (tags.some((tag) => tag.kind === 'code' && new RegExp(`@${name}\\s*=[^=]`).test(tag.text))) continue;
    report({
      at: reference,
      message: `the template prints the Sensitive $${name} as 'Sensitive [value redacted]'`,
      help: `write @${name}.unwrap there and Sensitive(template(…)) here, or use EPP, which does both`,
      related: [{ at: { path: found.value, start, end }, message: 'printed here' }],
    });
  }
}

function isInMessage({ project }: CatalogContext, { path, start }: Location): boolean {
  let isIt = false;
  const file = project.source(path);
  if (file) walk(file.tree, (node, ancestors) => void (isIt ||= node.start === start && isMessage(ancestors)));
  return isIt;
}

export default defineRule({
  name: 'interpolated_sensitive',
  summary: 'A Sensitive value is interpolated into a string, or printed by an ERB template.',
  why: 'The text gets the words `Sensitive [value redacted]` in place of the secret, and Puppet says nothing.',
  bad: `class db (Sensitive[String] $password) {\n  file { '/etc/db.conf': content => "password=\${password}" }\n}`,
  good: `class db (Sensitive[String] $password) {\n  file { '/etc/db.conf': content => Sensitive("password=\${password.unwrap}") }\n}`,
  files: CODE_FILES,
  create(context) {
    const { analysis, file, report } = context;
    for (const reference of literalReferences(context, 'template'))
      if (calledName(reference.site) === 'template') checkErb(context, reference);
    // Asking for the type of everything that is interpolated would slow every file down.
    if (!/sensitive|secret/i.test(file.text)) return;
    return {
      Interpolation(node, ancestors) {
        if (isSensitive(analysis.typeOf(file, node.expression)) && !isMessage(ancestors))
          report({ at: node, ...IN_STRING });
      },
    };
  },
  checkCatalog(context) {
    for (const fault of context.catalog.faults('redacted'))
      if (!isInMessage(context, fault.at)) reportFault(context, fault, IN_STRING);
  },
});
