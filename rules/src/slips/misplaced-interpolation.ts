import { defineRule, type Heredoc, type InterpolatedString, type RuleContext } from '@pplint/linter/api';
import { CODE_FILES } from '../names/support.ts';
import { replace, sourceOf, unsafeFix } from '../shared/edits.ts';

const QUOTED_KEYS = /^(?:\['[\w.:-]+'\])+/;

function check({ file, report }: RuleContext, { parts }: InterpolatedString | Heredoc): void {
  parts.forEach((part, index) => {
    const [before, after] = [parts[index - 1], parts[index + 1]];
    // Whoever writes the braces in their place means what follows as text, as in a line of PHP.
    if (part.type === 'Text' || part.enclosed || part.expression.type !== 'Variable' || after?.type !== 'Text') return;
    const { name } = part.expression;
    const keys = QUOTED_KEYS.exec(sourceOf(file, after))?.[0];
    const isBraced = before?.type === 'Text' && /(?<![$%])\{$/.test(before.value) && after.value[0] === '}';
    if (keys === undefined && !isBraced) return;
    const at = keys ? { start: part.start, end: part.end + keys.length } : { start: part.start - 1, end: part.end + 1 };
    const meant = `\${${name}${keys ?? ''}}`;
    report({
      at,
      message: keys ? `all of $${name} is interpolated, and ${keys} stays text` : 'these braces stay in the text',
      help: `write ${meant}`,
      fix: unsafeFix(`Write ${meant}`, replace(at, meant)),
    });
  });
}

export default defineRule({
  name: 'misplaced_interpolation',
  presets: ['recommended'],
  category: 'fault',
  summary: 'In a string, a key stands outside the braces of its variable, or the `$` inside them.',
  why: 'Puppet takes the keys or the braces for text.',
  mayBeWrong: 'The string may be code in another language, whose brackets or braces are meant as text.',
  bad: `notice("Running $facts['kernel'] on {$hostname}")`,
  good: `notice("Running \${facts['kernel']} on \${hostname}")`,
  fix: 'unsafe',
  fixSafety: 'The string gets another value.',
  files: CODE_FILES,
  create: (context) => ({
    InterpolatedString: (node) => check(context, node),
    Heredoc: (node) => check(context, node),
  }),
});
