import {
  defineRule,
  type ErbVariables,
  type RuleContext,
  type TextContext,
  type Visitor,
  withoutLeadingColons,
} from '@pplint/linter/api';
import { SET_FROM_OUTSIDE } from '../shared/caveats.ts';
import { replace } from '../shared/edits.ts';
import { keysOf, legacyFact, reportLegacyFact } from '../shared/facts.ts';
import { reportLegacyFactsInCode } from '../shared/legacy-facts-in-code.ts';
import { isSiteVariable } from '../shared/site-variables.ts';
import { onCall } from './calls.ts';
import { callerMaySet } from './templates.ts';

interface Erb {
  readonly variables: ErbVariables;
  /** The quote that the Ruby may use. */
  readonly quote: string;
  readonly isSetByCaller: (name: string) => boolean;
}

function checkErb(context: TextContext, { variables: { reads, writes }, quote, isSetByCaller }: Erb): void {
  for (const { name: written, form, expression, keys } of reads) {
    const variable = withoutLeadingColons(written);
    const key = variable === 'facts' ? keys[0] : undefined;
    const fact = form === 'test' ? undefined : legacyFact(context, key?.name ?? variable);
    if (!fact || (!key && isSiteVariable(context, written))) continue;
    if (!key && written === variable && (writes.some(({ name }) => name === variable) || isSetByCaller(variable)))
      continue;

    const at = key?.expression ?? expression;
    // `"#@fqdn"` has no room for a key.
    const canBeFixed = context.file.text[at.start - 1] !== '#';
    reportLegacyFact(context, at, fact, (path) => {
      const shown = `@facts${keysOf(path)}`;
      return { shown, edit: canBeFixed ? replace(at, shown.replaceAll("'", quote)) : undefined };
    });
  }
}

function checkInlineTemplates(context: RuleContext): Visitor {
  const { analysis, file } = context;
  return onCall(new Set(['inline_template']), ({ values }) => {
    for (const value of values) {
      const variables = analysis.inlineErbVariables(file, value);
      if (!variables) continue;
      checkErb(context, {
        variables,
        quote: value.type === 'String' && value.quote === 'single' ? '"' : "'",
        isSetByCaller: (name) => analysis.variablesAt(file, value.start).some(({ binding }) => binding.name === name),
      });
    }
  });
}

export default defineRule({
  name: 'template_legacy_facts',
  presets: ['upgrade'],
  category: 'fault',
  summary: 'An EPP or ERB template reads a legacy fact.',
  why: 'Puppet 8 agents no longer send them, and in ERB the value is then silently `nil`. A name that the calling code sets is left alone.',
  mayBeWrong: SET_FROM_OUTSIDE,
  bad: { 'modules/motd/templates/motd.erb': `Welcome to <%= @fqdn %>` },
  good: { 'modules/motd/templates/motd.erb': `Welcome to <%= @facts['networking']['fqdn'] %>` },
  fix: 'unsafe',
  fixSafety:
    "The structured fact may be missing on an old agent, and a variable of the site's may have hidden the legacy one.",
  files: ['manifest', 'epp', 'erb'],
  create: (context) =>
    context.kind === 'epp'
      ? reportLegacyFactsInCode(context, (name) => !context.file.tree.parameters && callerMaySet(context, name))
      : checkInlineTemplates(context),
  checkText: (context) =>
    checkErb(context, {
      variables: context.analysis.erbVariables(context.file),
      quote: "'",
      isSetByCaller: (name) => callerMaySet(context, name),
    }),
});
