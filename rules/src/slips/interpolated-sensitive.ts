import {
  type CatalogContext,
  defineRule,
  type Location,
  optionsOf,
  type PuppetType,
  type Report,
  walk,
} from '@pplint/linter/api';
import { reportFault } from '../catalog/support.ts';
import { CODE_FILES } from '../names/support.ts';
import { isMessage } from './support.ts';

const IN_STRING: Omit<Report, 'at'> = {
  message: "a Sensitive is put into text as 'Sensitive [value redacted]'",
  help: 'unwrap it, and wrap the whole: Sensitive("password=${password.unwrap}")',
};

function isSensitive(type: PuppetType): boolean {
  const options = optionsOf(type).filter(({ kind }) => kind !== 'undef');
  return options.length > 0 && options.every(({ kind }) => kind === 'sensitive');
}

function isInMessage({ project }: CatalogContext, { path, start }: Location): boolean {
  let isIt = false;
  const file = path.endsWith('.erb') ? undefined : project.source(path);
  if (file) walk(file.tree, (node, ancestors) => void (isIt ||= node.start === start && isMessage(ancestors)));
  return isIt;
}

export default defineRule({
  name: 'interpolated_sensitive',
  presets: ['recommended'],
  category: 'fault',
  summary: 'A Sensitive value is interpolated into a string, or printed by an ERB template.',
  why: 'The text gets the words `Sensitive [value redacted]` in place of the secret, and Puppet says nothing.',
  mayBeWrong: 'The text may be meant to show that there is a secret without giving it.',
  bad: `class db (Sensitive[String] $password) {\n  file { '/etc/db.conf': content => "password=\${password}" }\n}`,
  good: `class db (Sensitive[String] $password) {\n  file { '/etc/db.conf': content => Sensitive("password=\${password.unwrap}") }\n}`,
  files: CODE_FILES,
  create({ analysis, file, report }) {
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
