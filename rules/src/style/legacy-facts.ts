import { defineRule } from '@pplint/linter/api';
import { reportLegacyFactsInCode } from '../shared/legacy-facts-in-code.ts';
import { reportLegacyFactsInHiera } from '../shared/legacy-facts-in-hiera.ts';

export default defineRule({
  name: 'legacy_facts',
  summary: 'A manifest, Hiera data or `hiera.yaml` reads a legacy fact.',
  why: 'Puppet 8 agents no longer send facts such as `osfamily` and `fqdn`. The structured facts have the same values.',
  bad: `notice($::osfamily)`,
  good: `notice($facts['os']['family'])`,
  fix: 'unsafe',
  files: ['manifest', 'plan', 'hieraData', 'hieraConfig'],
  create: (context) => reportLegacyFactsInCode(context),
  checkText: reportLegacyFactsInHiera,
});
