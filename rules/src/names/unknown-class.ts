import { defineRule } from '@pplint/linter/api';
import { reportMissingInCatalog } from '../catalog/computed-names.ts';
import { UNSEEN_MODULES } from '../shared/caveats.ts';
import { reportMissingNames } from './missing-names.ts';
import { CALLING_FILES } from './support.ts';

export default defineRule({
  name: 'unknown_class',
  presets: ['recommended'],
  summary: 'A class is included, declared, inherited or referred to, and does not exist.',
  why: 'The catalog does not compile. A class of a module that is not installed is not reported, unless its name is a slip away from one that is here.',
  mayBeWrong: `${UNSEEN_MODULES} In a branch that no node takes, the name does no harm.`,
  bad: {
    'modules/app/manifests/service.pp': 'class app::service { }',
    'modules/app/manifests/init.pp': 'class app { include app::servce }',
  },
  good: {
    'modules/app/manifests/service.pp': 'class app::service { }',
    'modules/app/manifests/init.pp': 'class app { include app::service }',
  },
  severity: 'error',
  files: CALLING_FILES,
  onBrokenCode: true,
  create: (context) =>
    reportMissingNames(context, 'class', ({ name, use }) => {
      // The class of `$class::name` is left to unknown_variable.
      if (use === 'read') return undefined;
      const isDefine = context.project.findDefine(name).status === 'found';
      return {
        message: `class '${name}' does not exist`,
        help: isDefine ? `it is a defined type: declare it as ${name} { 'title': }` : undefined,
        // A reference fails only once something in a catalog depends on it.
        unproven: use === 'reference',
      };
    }),
  checkCatalog: (context) => reportMissingInCatalog(context, 'unknownClass'),
});
