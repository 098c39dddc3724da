import { type Binary, defineRule, type Expression, type Fix, type SourceFile } from '@pplint/linter/api';
import { replace, sourceOf, unsafeFix, within } from '../shared/edits.ts';
import { flatten } from '../shared/words.ts';
import { type ValueKind, valueKindOf } from './value-kinds.ts';

const ORDERINGS: ReadonlySet<string> = new Set(['<', '<=', '>', '>=']);
const NUMERIC = /^(0|[1-9]\d*)(\.\d+)?$/;
const NAMES = { string: 'a String', number: 'a number', boolean: 'a Boolean' } as const;

/** A literal that Puppet 3 did not tell from one of another type. */
interface Lookalike {
  readonly text: string;
  readonly kind: ValueKind;
}

function lookalikeOf(node: Expression): Lookalike | undefined {
  if (node.type === 'Number') return { text: node.raw, kind: 'number' };
  const isAmbiguous = node.type === 'String' && (NUMERIC.test(node.value) || /^(true|false)$/.test(node.value));
  return isAmbiguous ? { text: node.value, kind: 'string' } : undefined;
}

/** The literal written as the other side's type, if it is not that already and can be. */
function converted({ text, kind }: Lookalike, other: ValueKind | undefined): string | undefined {
  if (kind === 'number') return other === 'string' ? `'${text}'` : undefined;
  return other === (NUMERIC.test(text) ? 'number' : 'boolean') ? text : undefined;
}

function toVersioncmp(file: SourceFile, node: Binary): Fix | undefined {
  if (within(file.comments, node).length > 0) return undefined;
  const sides = [node.left, node.right].map((side) =>
    side.type === 'Number' ? `'${side.raw}'` : sourceOf(file, side),
  );
  return unsafeFix('Use versioncmp', replace(node, `versioncmp(${sides.join(', ')}) ${node.operator} 0`));
}

export default defineRule({
  name: 'mixed_type_comparison',
  presets: ['upgrade'],
  category: 'fault',
  summary: 'A comparison relies on strings, numbers and Booleans being interchangeable.',
  why: "In Puppet 3 every fact was a string, `'7' == 7` was true, and `'10' > '9'` compared numbers. Now the first is false, the second compares text, and `'7' >= 7` fails.",
  mayBeWrong: 'A custom fact may have another type than the built-in one of its name.',
  bad: `if $facts['os']['release']['major'] >= 7 {\n  include chrony\n}`,
  good: `if versioncmp($facts['os']['release']['major'], '7') >= 0 {\n  include chrony\n}`,
  fix: 'unsafe',
  fixSafety: 'The comparison gets another result, which is the one that Puppet 3 gave.',
  files: ['manifest', 'plan', 'epp'],
  create(context) {
    const { file, report } = context;
    const checkAgainst = (subject: Expression, candidates: readonly Expression[]): void => {
      for (const candidate of candidates) {
        const literal = lookalikeOf(candidate);
        const kind = literal && valueKindOf(context, subject);
        const text = literal && converted(literal, kind);
        // A list with both `'7'` and `7` is ready for either.
        if (!text || !kind || candidates.some((other) => sourceOf(file, other) === text)) continue;
        report({
          at: candidate,
          message: `${NAMES[kind]} is compared with ${NAMES[literal.kind]}, which since Puppet 4 is not converted`,
          help: `write ${text}`,
          fix: unsafeFix(`Write ${text}`, replace(candidate, text)),
        });
      }
    };
    return {
      Case: ({ subject, options }) =>
        checkAgainst(
          subject,
          options.flatMap(({ labels }) => labels),
        ),
      Selector: ({ subject, entries }) =>
        checkAgainst(
          subject,
          entries.map(({ key }) => key),
        ),
      Binary(node) {
        const { left, operator, right } = node;
        if (operator === 'in' && right.type === 'Array') return checkAgainst(left, flatten(right) as Expression[]);
        const isOrdering = ORDERINGS.has(operator);
        if (!isOrdering && operator !== '==' && operator !== '!=') return;
        const [subject, other] = lookalikeOf(right) ? [left, right] : [right, left];
        const literal = lookalikeOf(other);
        if (!literal) return;
        if (!isOrdering || valueKindOf(context, subject) !== 'string') return checkAgainst(subject, [other]);
        report({
          at: node.operatorRange,
          message: `since Puppet 4, ${operator} ${literal.kind === 'number' ? 'fails on a String and a number' : 'compares these as text, not as numbers'}`,
          help: `use versioncmp(…) ${operator} 0`,
          fix: toVersioncmp(file, node),
        });
      },
    };
  },
});
