import { defineRule, erbTagsIn } from '@pplint/linter/api';
import { insert, unsafeFix } from '../shared/edits.ts';
import { isSiteVariable } from '../shared/site-variables.ts';
import { callerMaySet } from './templates.ts';

/** A tag that starts with a lone word, as in `<%= port %>`, `<% if debug %>` and `<% servers.each do … %>`. */
const LEADING_WORD =
  /^\s*(?:(?:if|elsif|unless|case)\s+!?\s*)?([a-z_]\w*)(?=\s*$|[.[]|\s+(?:[=!]=|and\b|or\b|&&|\|\|\s))/d;

// prettier-ignore
const RUBY_WORDS: ReadonlySet<string> = new Set([
  'end', 'else', 'begin', 'next', 'break', 'return', 'rescue', 'ensure', 'nil', 'true', 'false', 'self', 'then',
  'scope', 'classes', 'tags', 'all_tags', 'file', 'binding',
]);

/** Whether the template's own Ruby may assign the name: with `=`, as a parameter, or as a method. */
function isRubyLocal(ruby: string, name: string): boolean {
  const word = `(?<![\\w@.])${name}\\b`;
  const forms = [
    `${word}[\\w\\s,]*(?:\\|\\||[+-])?=(?![=~>])`,
    `(?:do|\\{)\\s*\\|[^|]*${word}`,
    `\\b(?:def|for)\\b.*${word}`,
    `=>\\s*${word}`,
  ];
  return new RegExp(forms.join('|')).test(ruby);
}

export default defineRule({
  name: 'erb_bare_variable',
  summary: 'An ERB template reads a Puppet variable without `@`.',
  why: 'Puppet 4 removed that form, so the template fails. Only a name that opens a tag is recognised.',
  bad: { 'modules/motd/templates/motd.erb': `Running <%= kernel %>` },
  good: { 'modules/motd/templates/motd.erb': `Running <%= @kernel %>` },
  fix: 'unsafe',
  files: ['erb'],
  checkText(context) {
    const tags = erbTagsIn(context.file.text);
    const ruby = tags.map(({ text }) => text).join('\n;');
    const verdicts = new Map<string, boolean>();
    const isVariable = (name: string): boolean =>
      !RUBY_WORDS.has(name) &&
      !isRubyLocal(ruby, name) &&
      (name === 'name' ||
        name === 'title' ||
        context.project.findFact(name) !== undefined ||
        isSiteVariable(context, name) ||
        callerMaySet(context, name));

    for (const tag of tags) {
      const match = LEADING_WORD.exec(tag.text);
      const name = match?.[1];
      if (!name) continue;
      if (!verdicts.has(name)) verdicts.set(name, isVariable(name));
      if (!verdicts.get(name)) continue;
      const start = tag.start + match.indices![1]![0];
      context.report({
        at: { start, end: start + name.length },
        message: `${name} is read without @, which Puppet 4 no longer allows`,
        help: `write @${name}`,
        fix: unsafeFix(`Write @${name}`, insert(start, '@')),
      });
    }
  },
});
