import { defineRule, type Node, type Range, type SourceFile } from '@pplint/linter/api';
import { replace, safeFix } from '../shared/edits.ts';

/** The text of such a comment derails the lexer, so the tokens cannot say where strings and comments are. */
const PIECES = new RegExp(
  [
    /(?<![:/])(?<slashes>\/\/.*)/,
    /#.*|\/\*[^]*?\*\//,
    /'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*"/,
    /@\(\s*"?(?<tag>[^":/)\r\n]+?)"?\s*(?:[:/][^)\n]*)?\).*\r?\n[^]*?\k<tag>[ \t]*$/,
    /(?<=(?:^|[~=>,([{]|\bnode|\bin)[ \t]*)\/(?:[^/\\\n]|\\.)+\//,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

/** `//` is also the empty regular expression, as in `split($text, //)`. */
function isEmptyRegex(text: string, start: number): boolean {
  return (
    /^\s*([,)\]:]|=>)/.test(text.slice(start + 2, start + 20)) ||
    /(=|~|\bnode)[ \t]*$/.test(text.slice(Math.max(start - 20, 0), start))
  );
}

function slashComments({ text }: SourceFile): Range[] {
  const found: Range[] = [];
  PIECES.lastIndex = 0;
  for (let match; (match = PIECES.exec(text));) {
    if (match.groups!.slashes === undefined) continue;
    if (isEmptyRegex(text, match.index)) PIECES.lastIndex = match.index + 2;
    else found.push({ start: match.index, end: PIECES.lastIndex });
  }
  return found;
}

function isBody(node: Node | undefined): boolean {
  return node?.type === 'Program' || node?.type === 'Block';
}

export default defineRule({
  name: 'slash_comments',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A comment starts with `//`.',
  why: 'Puppet has no such comments: it reads the slashes as an empty regular expression, and the text as code.',
  bad: `// Keeps the clock right.\ninclude ntp`,
  good: `# Keeps the clock right.\ninclude ntp`,
  fix: 'safe',
  fixSafety: 'Puppet cannot run the text as code, and as a comment it does nothing.',
  onBrokenCode: true,
  create({ file, report }) {
    let isSuspect = file.errors.length > 0;
    return {
      Regex({ pattern }, ancestors) {
        isSuspect ||= pattern === '' && isBody(ancestors.at(-1));
      },
      end() {
        if (!isSuspect) return;
        for (const at of slashComments(file)) {
          report({
            at,
            message: 'comment starts with //',
            help: 'start it with #',
            fix: safeFix('Use #', replace({ start: at.start, end: at.start + 2 }, '#')),
          });
        }
      },
    };
  },
});
