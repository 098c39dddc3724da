import { defineRule } from '@pplint/linter/api';
import { reportDataSyntax } from './data-syntax.ts';
import { reportErbSyntax } from './erb-syntax.ts';
import { reportCarriageReturns } from './line-endings.ts';

/** Rules that report the same fault as an error, and say more about it. */
const FULLER_RULES: Readonly<Record<string, string>> = {
  append_operator: 'append_assignment',
  capital_in_variable: 'capitalized_variable',
  duplicate_definition: 'duplicate_definition',
  duplicate_key: 'duplicate_key',
  node_inheritance: 'node_inheritance',
};

export default defineRule({
  name: 'syntax',
  presets: ['recommended', 'puppet-lint', 'voxpupuli', 'upgrade'],
  origin: { tool: 'puppet-lint' },
  summary: 'Puppet cannot parse the file, or rejects what it says.',
  why: 'Every node that loads the file fails to get a catalog. This is the check of `puppet parser validate` and `puppet epp validate`. It also covers the Ruby of ERB templates, Hiera’s YAML and JSON, `metadata.json`, the Puppetfile, and Bolt’s YAML and JSON with the Puppet code in them.',
  mayBeWrong: 'Where `puppet_version` is not set, what only Puppet 8 refuses is a warning, and Puppet 7 takes it.',
  bad: `file { '/etc/motd':
  owner => ‘root’,
  group => 'root',
}
`,
  good: `file { '/etc/motd':
  owner => 'root',
  group => 'root',
}
`,
  severity: 'error',
  fix: 'safe',
  fixSafety:
    'It is offered only for a slip with one sensible reading, such as a typographic quote, in a file that Puppet refuses. Deleting a byte order mark from YAML that parses is unsafe, since Puppet then sees keys that it ignored.',
  files: [
    'manifest',
    'plan',
    'epp',
    'erb',
    'hieraConfig',
    'hieraData',
    'metadata',
    'puppetfile',
    'task',
    'yamlPlan',
    'boltProject',
  ],
  onBrokenCode: true,
  checkText: (context) => (context.kind === 'erb' ? reportErbSyntax(context) : reportDataSyntax(context)),
  create(context) {
    const { file, kind, settings, report, isOn } = context;
    const isData = kind === 'task' || kind === 'yamlPlan';
    if (isData) reportDataSyntax(context);
    else if (file.dialect !== 'epp') reportCarriageReturns({ file, report });
    for (const problem of settings.puppetVersion === 7 ? file.errors : [...file.errors, ...file.puppet8Errors]) {
      const { code, start, end, message, help, related, fix } = problem;
      if (!isData && file.dialect !== 'epp' && !file.recovered && isOn(FULLER_RULES[code] ?? '')) continue;
      const replacement = fix?.[0]?.text;
      report({
        at: { start, end },
        message,
        help,
        unproven: settings.puppetVersion === undefined && file.puppet8Errors.includes(problem),
        related: related?.map((place) => ({ at: { start: place.start, end: place.end }, message: place.message })),
        fix: fix && { title: replacement ? `Replace with ${replacement}` : 'Delete it', safety: 'safe', edits: fix },
      });
    }
  },
});
