import { defineRule } from '@pplint/linter/api';
import { SET_FROM_OUTSIDE } from '../shared/caveats.ts';
import { reportLegacyFactsInCode } from '../shared/legacy-facts-in-code.ts';
import { reportLegacyFactsInHiera } from '../shared/legacy-facts-in-hiera.ts';

export default defineRule({
  name: 'legacy_facts',
  presets: ['recommended', 'puppet-lint', 'voxpupuli', 'upgrade'],
  origin: { tool: 'puppet-lint' },
  summary: 'A manifest, Hiera data or `hiera.yaml` reads a legacy fact.',
  why: 'Puppet 8 agents no longer send facts such as `osfamily` and `fqdn`. The structured facts have the same values.',
  mayBeWrong: `${SET_FROM_OUTSIDE} A site may also have its agents go on sending legacy facts.`,
  bad: `notice($::osfamily)`,
  good: `notice($facts['os']['family'])`,
  fix: 'unsafe',
  fixSafety:
    "The structured fact may be missing on an old agent, and a variable of the site's may have hidden the legacy one.",
  files: ['manifest', 'plan', 'hieraData', 'hieraConfig'],
  create: (context) => reportLegacyFactsInCode(context),
  checkText: reportLegacyFactsInHiera,
});
