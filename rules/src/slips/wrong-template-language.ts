import {
  calledName,
  defineRule,
  erbSyntaxError,
  erbTagsIn,
  type Reference,
  type Report,
  type RuleContext,
} from '@pplint/linter/api';
import { CODE_FILES, literalReferences, reportIfReached } from '../names/support.ts';

type Slip = Omit<Report, 'at'> | undefined;

/** `epp()` adds `.epp` to a name that lacks it. */
function givenToEpp({ project }: RuleContext, name: string): Slip {
  if (name.endsWith('.epp') || project.findTemplate(`${name}.epp`).status !== 'missing') return undefined;
  return {
    message: `epp() looks for '${name}.epp', which does not exist`,
    help: name.endsWith('.erb') ? 'render ERB with template()' : 'end the name of an EPP file in .epp',
  };
}

function givenToTemplate({ project }: RuleContext, name: string, path: string): Slip {
  if (!path.endsWith('.epp')) return undefined;
  const help = 'render EPP with epp()';
  if (!name.endsWith('.epp'))
    return { message: `template() looks for '${name}', and there is only '${name}.epp'`, help };
  const text = project.text(path)?.text ?? '';
  if (typeof erbSyntaxError(text) === 'object')
    return { message: `template() reads '${name}' as ERB, and Ruby cannot parse it`, help };
  if (!erbTagsIn(text).some((tag) => /\$[a-z_]/.test(tag.text))) return undefined;
  return { message: `template() reads '${name}' as ERB, where its $variables are empty`, help, unproven: true };
}

function slipOf(context: RuleContext, { name, site }: Reference): Slip {
  const found = context.project.findTemplate(name);
  if (found.status !== 'found') return undefined;
  const called = calledName(site);
  if (called === 'epp') return givenToEpp(context, name);
  return called === 'template' ? givenToTemplate(context, name, found.value) : undefined;
}

export default defineRule({
  name: 'wrong_template_language',
  presets: ['recommended'],
  summary: '`template()` is given an EPP file, `epp()` an ERB file, or an ERB template reads a `$variable`.',
  why: 'Mostly the catalog does not compile. Where it does, this is a warning: to Ruby, `$port` is a global that nothing has set, so it is nil.',
  mayBeWrong: 'An ERB template may read a global that some Ruby code has set.',
  bad: {
    'modules/app/templates/app.conf.epp': '<%- | Integer $port | -%>\nlisten <%= $port %>\n',
    'modules/app/manifests/init.pp': `class app { file { '/etc/app.conf': content => template('app/app.conf.epp') } }`,
  },
  good: {
    'modules/app/templates/app.conf.epp': '<%- | Integer $port | -%>\nlisten <%= $port %>\n',
    'modules/app/manifests/init.pp': `class app { file { '/etc/app.conf': content => epp('app/app.conf.epp', { 'port' => 80 }) } }`,
  },
  severity: 'error',
  files: [...CODE_FILES, 'erb'],
  create(context) {
    for (const reference of literalReferences(context, 'template')) {
      const slip = slipOf(context, reference);
      if (slip) reportIfReached(context, reference.node, { at: reference, ...slip });
    }
  },
  checkText({ analysis, file, report }) {
    for (const { name, start, end } of analysis.erbVariables(file).globals) {
      report({
        at: { start: start - 1, end },
        message: `in ERB, $${name} is a global of Ruby's and not Puppet's variable`,
        help: `write @${name}`,
        unproven: true,
      });
    }
  },
});
