import { defineRule } from '@pplint/linter/api';

/** An end that is left open on purpose says so with `.*`, or stops at the dot between two labels. */
const CLOSED_START = /^(\^|\\A|\\b|\.[*+]|\\\.|\[\.\])/;
const CLOSED_END = /((?<!\\)\$|\\[zZb]|(?<!\\)\.[*+]|\\\.|\[\.\])$/;

/** The alternatives at the top level, where `^a|b$` has two. */
function alternativesOf(pattern: string): string[] {
  const alternatives = [''];
  let depth = 0;
  for (const [piece] of pattern.matchAll(/\\.|\[(?:\\.|[^\]\\])*\]|[^]/g)) {
    if (piece === '(') depth++;
    if (piece === ')') depth--;
    alternatives.push(piece === '|' && depth === 0 ? '' : alternatives.pop() + piece);
  }
  return alternatives;
}

/** Also looks inside a group that stands at that end, as in `(^a|^b)` and `a(\.|$)`. */
function isClosed(pattern: string, end: 'start' | 'end'): boolean {
  return alternativesOf(pattern).every((alternative) => {
    if ((end === 'start' ? CLOSED_START : CLOSED_END).test(alternative)) return true;
    const group = (
      end === 'start' ? /^\((?:\?:)?((?:[^()]|\([^()]*\))*)\)/ : /\((?:\?:)?((?:[^()]|\([^()]*\))*)\)$/
    ).exec(alternative);
    return group !== null && isClosed(group[1]!, end);
  });
}

export default defineRule({
  name: 'unanchored_node_regex',
  presets: ['roles-profiles'],
  summary: "A node's regex is not anchored at both ends.",
  why: 'It matches anywhere in a name, so `/db1/` also takes `db10` and `mongodb1`. Ending at a `\\.` or with `.*` counts as anchored.',
  mayBeWrong: 'The open end may be meant, to take every name that holds the text.',
  bad: `node /db\\d/ { include role::db }`,
  good: `node /^db\\d\\./ { include role::db }`,
  create: ({ report }) => ({
    NodeDefinition({ matches }) {
      for (const at of matches) {
        if (at.type !== 'Regex') continue;
        const pattern = at.pattern.replace(/^\(\?[imx]+\)/, '');
        const open = (['start', 'end'] as const).filter((end) => !isClosed(pattern, end));
        if (open.length === 0) continue;
        report({
          at,
          message: `this regex is not anchored at its ${open.join(' or ')}`,
          help: 'start each alternative with ^, and end it with $ or \\.',
        });
      }
    },
  }),
});
