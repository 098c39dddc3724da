import {
  defineRule,
  erbTagsIn,
  type RuleContext,
  type TextContext,
  type Visitor,
  withoutLeadingColons,
} from '@pplint/linter/api';
import { replace, sourceOf } from '../shared/edits.ts';
import { keysOf, legacyFact, reportLegacyFact } from '../shared/facts.ts';
import { reportLegacyFactsInCode } from '../shared/legacy-facts-in-code.ts';
import { isSiteVariable } from '../shared/site-variables.ts';
import { onCall } from './calls.ts';
import { callerMaySet } from './templates.ts';

/** The ways to read a variable or fact, after the Ruby strings and comments that only look like one. */
const READ = new RegExp(
  [
    /(?:@facts|scope\[['"](?:::)?facts['"]\]|scope\.lookupvar\(['"](?:::)?facts['"]\))\[['"](?<key>\w+)['"]\]/,
    /scope(?:\[\s*|\.lookupvar\(\s*)['"](?<looked>(?:::)?\w+)['"]\s*[\])]/,
    /(?<![\w@#.])@(?<variable>\w+)/,
    /'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n#]|\\.|#(?!\{))*"|#(?!\{).*/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

interface Erb {
  readonly text: string;
  readonly offset: number;
  /** The quote that the Ruby may use; undefined if that is not known. */
  readonly quote: string | undefined;
  readonly isSetByCaller: (name: string) => boolean;
}

function checkErb(context: TextContext, { text, offset, quote, isSetByCaller }: Erb): void {
  for (const ruby of erbTagsIn(text)) {
    for (const match of ruby.text.matchAll(READ)) {
      const { key, looked, variable = looked } = match.groups!;
      const name = key ?? (variable && withoutLeadingColons(variable));
      const fact = name ? legacyFact(context, name) : undefined;
      if (!fact || (variable && isSiteVariable(context, variable))) continue;
      if (variable === name && (new RegExp(`@${name}\\s*(\\|\\|)?=[^=~]`).test(text) || isSetByCaller(fact.name)))
        continue;

      const at = { start: offset + ruby.start + match.index, end: offset + ruby.start + match.index + match[0].length };
      reportLegacyFact(context, at, fact, (path) => {
        const shown = `@facts${keysOf(path)}`;
        return { shown, edit: quote ? replace(at, shown.replaceAll("'", quote)) : undefined };
      });
    }
  }
}

function checkInlineTemplates(context: RuleContext): Visitor {
  const { analysis, file } = context;
  return onCall(new Set(['inline_template']), ({ values }) => {
    for (const value of values) {
      if (value.type !== 'String' && value.type !== 'InterpolatedString') continue;
      checkErb(context, {
        text: sourceOf(file, value),
        offset: value.start,
        quote: value.type === 'String' && value.quote === 'single' ? '"' : "'",
        isSetByCaller: (name) => analysis.variablesAt(file, value.start).some(({ binding }) => binding.name === name),
      });
    }
  });
}

export default defineRule({
  name: 'template_legacy_facts',
  summary: 'An EPP or ERB template reads a legacy fact.',
  why: 'Puppet 8 agents no longer send them, and in ERB the value is then silently `nil`. A name that the calling code sets is left alone.',
  bad: { 'modules/motd/templates/motd.erb': `Welcome to <%= @fqdn %>` },
  good: { 'modules/motd/templates/motd.erb': `Welcome to <%= @facts['networking']['fqdn'] %>` },
  fix: 'unsafe',
  files: ['manifest', 'epp', 'erb'],
  create: (context) =>
    context.kind === 'epp'
      ? reportLegacyFactsInCode(context, (name) => !context.file.tree.parameters && callerMaySet(context, name))
      : checkInlineTemplates(context),
  checkText: (context) =>
    checkErb(context, {
      text: context.file.text,
      offset: 0,
      quote: "'",
      isSetByCaller: (name) => callerMaySet(context, name),
    }),
});
