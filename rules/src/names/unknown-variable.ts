import { type CatalogContext, defineRule, type FaultOf } from '@pplint/linter/api';
import { reportUnsetInPlan } from '../bolt/plan-variables.ts';
import { reportFault } from '../catalog/support.ts';
import { SET_FROM_OUTSIDE } from '../shared/caveats.ts';
import { keysOf } from '../shared/facts.ts';
import { hierarchyVariables, isSiteVariable } from '../shared/site-variables.ts';
import { meantVariable } from './misspelled-variable.ts';
import { onNeverSet } from './never-set.ts';
import { reportPartlySet } from './partly-set.ts';
import { CALLING_FILES, literalReferences, meant, reportIfReached } from './support.ts';

function absentFact({ project, catalog }: CatalogContext, name: string): { message: string; help: string } {
  const fact = project.findFact(name);
  if (fact?.kind === 'legacy') {
    return {
      message: `the legacy fact '$${name}' is ${catalog.entryPoint.factsFile ? 'not among the facts' : 'not sent by Puppet 8,'}`,
      help: fact.modernPath ? `use $facts${keysOf(fact.modernPath)}` : 'work it out from the structured facts',
    };
  }
  const orUndef = `read it as $facts['${name}'], which may be undef`;
  if (fact) return { message: `the fact '$${name}' is not among the facts`, help: orUndef };
  return {
    message: `'$${name}' is not set, and is not among the facts`,
    help: `set it; if it is a fact, ${orUndef}; if an ENC sets it, list it in top_scope_variables`,
  };
}

/** `misspelled_variable` and `capitalized_variable` say more. */
function isForAnotherRule(context: CatalogContext, { at, name }: FaultOf<'unknownVariable'>): boolean {
  const file = context.project.source(at.path)!;
  const read = [...context.analysis.variables(file).reads.values()].find(({ variable }) => variable.start === at.start);
  return /^[A-Z]/.test(name) || (read !== undefined && meantVariable(context, file, read) !== undefined);
}

/** By a module that is not installed, or as something on which the site's hierarchy depends. */
function mayBeSetOutside({ project }: CatalogContext, name: string): boolean {
  return project.absentModules().length > 0 || hierarchyVariables(project).includes(name);
}

/** The main manifest chooses a class by it, as in `include "role::${role}"`, so it is how the site tells its nodes apart. */
function choosesClass({ analysis, project }: CatalogContext, { at }: FaultOf<'unknownVariable'>): boolean {
  const references = project.mainManifests().includes(at.path) ? analysis.references(project.source(at.path)!) : [];
  return references.some(
    ({ kind, computed, node }) => kind === 'class' && computed && node.start <= at.start && at.end <= node.end,
  );
}

export default defineRule({
  name: 'unknown_variable',
  presets: ['recommended'],
  summary: "A variable is read that nothing sets, or that is not among a node's real facts.",
  why: 'Puppet 8 stops, and so does Puppet 7 with `strict_variables`. Without that the value is silently undef. A legacy fact such as `$::osfamily` counts where `puppet_version` is 8. A plain name that could still be an external fact is a warning.',
  mayBeWrong: SET_FROM_OUTSIDE,
  bad: `class web { $package = 'nginx' }\ninclude web\npackage { $web::pacakge: }`,
  good: `class web { $package = 'nginx' }\ninclude web\npackage { $web::package: }`,
  severity: 'error',
  files: CALLING_FILES,
  onBrokenCode: true,
  create(context) {
    const { analysis, settings } = context;
    reportPartlySet(context);
    reportUnsetInPlan(context);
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
    return onNeverSet(context);
  },
  checkCatalog(context) {
    const faults = context.catalog.faults('unknownVariable');
    for (const fault of faults) {
      const { className, name, problem, elsewhere } = fault;
      const unproven = context.settings.puppetVersion === 7;
      if (problem === 'notAFact') {
        // A class that is evaluated alone does not see what the main manifest sets.
        const { kind } = context.catalog.entryPoint;
        if ((kind === 'class' || kind === 'define') && isSiteVariable(context, name)) continue;
        // A read that only the missing value itself leads to is an echo.
        if (fault.when && faults.some((it) => it.name === name && it.problem === problem && !it.when)) continue;
        reportFault(context, fault, { ...absentFact(context, name), unproven });
        continue;
      }
      if (problem === 'notInScope') {
        const { project, settings } = context;
        // Code is often left without a branch for a system that no node runs.
        if (unproven || fault.when || settings.topScopeVariables.includes(name) || project.findFact(name)) continue;
        if (
          !elsewhere &&
          (isForAnotherRule(context, fault) || mayBeSetOutside(context, name) || choosesClass(context, fault))
        )
          continue;
        reportFault(context, fault, {
          message: `'$${name}' is not set here, which stops Puppet 8,`,
          help: elsewhere
            ? 'set it on every path before this, to undef if need be, or pass it in'
            : `set it or pass it in; if it is a fact, read $facts['${name}']; if an ENC sets it, list it in top_scope_variables`,
          related: elsewhere && [{ at: elsewhere, message: 'this does not reach it' }],
          // It could still be a fact, or come from an ENC.
          unproven: true,
        });
        continue;
      }
      const isEarly = problem === 'classNotEvaluated';
      reportFault(context, fault, {
        message: `'$${className}::${name}' ${isEarly ? 'is read before its class is evaluated' : 'is not set'}`,
        help: isEarly ? `include ${className} first` : 'set it on every path before this, to undef if need be',
        related: elsewhere && [{ at: elsewhere, message: isEarly ? 'the class is declared here' : 'it is set here' }],
        unproven,
      });
    }
  },
});
