import { defineRule, type TextContext } from '@pplint/linter/api';
import { UNSEEN_USERS } from '../shared/caveats.ts';
import { HELP } from './support.ts';

function check({ analysis, file, module, report }: TextContext): void {
  const own = module();
  const folder = `${own?.directory}/templates/`;
  if (!own || !file.path.startsWith(folder)) return;
  const name = `${own.name}/${file.path.slice(folder.length)}`;
  if (analysis.isUsed({ kind: 'template', name })) return;
  report({ at: file.lines.rangeOf(1), message: `nothing uses the template '${name}'`, help: HELP });
}

export default defineRule({
  name: 'unused_template',
  presets: ['unused'],
  summary: 'No code, template or Hiera data names an EPP or ERB template.',
  why: 'An edit to it changes nothing, and the author may not notice. A name that code builds counts for every template that it could be.',
  mayBeWrong: UNSEEN_USERS,
  bad: { 'manifests/site.pp': 'node default { }', 'site/profile/templates/motd.epp': 'Welcome\n' },
  good: {
    'manifests/site.pp': `node default { file { '/etc/motd': content => epp('profile/motd.epp') } }`,
    'site/profile/templates/motd.epp': 'Welcome\n',
  },
  files: ['epp', 'erb'],
  create: check,
  checkText: check,
});
