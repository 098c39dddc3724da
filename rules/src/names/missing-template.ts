import { defineRule } from '@pplint/linter/api';
import { reportMissingInCatalog } from '../catalog/computed-names.ts';
import { reportBuiltNames } from './built-names.ts';
import { CALLING_FILES, describeMissingPath, literalReferences, reportIfReached } from './support.ts';

export default defineRule({
  name: 'missing_template',
  presets: ['recommended'],
  summary: 'A template named in `template()` or `epp()` does not exist.',
  why: 'The catalog does not compile.',
  mayBeWrong: 'The template may be put there at deployment, or the code that names it may never run.',
  bad: {
    'modules/motd/templates/motd.epp': 'Welcome\n',
    'modules/motd/manifests/init.pp': `class motd { file { '/etc/motd': content => epp('motd/mtod.epp') } }`,
  },
  good: {
    'modules/motd/templates/motd.epp': 'Welcome\n',
    'modules/motd/manifests/init.pp': `class motd { file { '/etc/motd': content => epp('motd/motd.epp') } }`,
  },
  severity: 'error',
  files: CALLING_FILES,
  onBrokenCode: true,
  create(context) {
    reportBuiltNames(context, 'template');
    for (const reference of literalReferences(context, 'template')) {
      if (reference.use === 'test' || context.analysis.locate(reference).status !== 'missing') continue;
      reportIfReached(context, reference.node, describeMissingPath(context, reference));
    }
  },
  checkCatalog: (context) => reportMissingInCatalog(context, 'missingTemplate'),
});
