import { defineRule } from '@pplint/linter/api';
import { reportFault } from '../catalog/support.ts';
import { CODE_FILES, literalReferences, meant, reportIfReached } from './support.ts';

export default defineRule({
  name: 'unknown_variable',
  summary: "A class's variable is read, and the class does not set it.",
  why: 'Puppet 8 stops, and so does Puppet 7 with `strict_variables`. Without that the value is silently undef.',
  bad: `class web { $package = 'nginx' }\ninclude web\npackage { $web::pacakge: }`,
  good: `class web { $package = 'nginx' }\ninclude web\npackage { $web::package: }`,
  severity: 'error',
  files: CODE_FILES,
  onBrokenCode: true,
  create(context) {
    const { analysis, settings } = context;
    for (const reference of literalReferences(context, 'variable')) {
      const { name, node, owner, use, within } = reference;
      if (!owner || use === 'test' || analysis.locate(reference).status !== 'missing') continue;
      const found = analysis.locate(owner);
      const location = found.status === 'found' ? found.value[0] : undefined;
      const classRange = { start: reference.start - 2 - owner.name.length, end: reference.start - 2 };
      reportIfReached(context, node, {
        at: node,
        message: `'$${owner.name}::${name}' is never set${location ? '' : `: class '${owner.name}' does not exist`}`,
        ...(location
          ? meant(context, reference, name, analysis.suggest(reference))
          : meant(context, classRange, owner.name, analysis.suggest(owner, within))),
        related: location && [{ at: location, message: `this class has no '$${name}'` }],
        unproven: settings.puppetVersion === 7,
      });
    }
  },
  checkCatalog(context) {
    for (const fault of context.catalog.faults('unknownVariable')) {
      const { className, name, problem, elsewhere } = fault;
      const isEarly = problem === 'classNotEvaluated';
      reportFault(context, fault, {
        message: `'$${className}::${name}' ${isEarly ? 'is read before its class is evaluated' : 'is not set'}`,
        help: isEarly ? `include ${className} first` : 'set it on every path before this, to undef if need be',
        related: elsewhere && [{ at: elsewhere, message: isEarly ? 'the class is declared here' : 'it is set here' }],
        unproven: context.settings.puppetVersion === 7,
      });
    }
  },
});
