import type { TextContext } from '@pplint/linter/api';
import { reportCarriageReturns } from './line-endings.ts';

/** Ruby counts the mark as an indent of the first line, which matters unless that line is empty or a comment. */
const HARMFUL_MARK = /^\uFEFF[ \t]*[^\s#].*\r?\n(?:[ \t]*(?:#.*)?\r?\n)*[ \t]*[^\s#]/;

function reportByteOrderMark({ file, report }: TextContext): void {
  const fails = file.text.startsWith('---', 1);
  const at = { start: 0, end: 1 };
  report({
    at,
    message: `the file starts with a byte order mark, so Puppet ${fails ? 'cannot parse it' : 'reads only its first key'}`,
    help: 'save it as UTF-8 without BOM',
    unproven: !fails,
    fix: { title: 'Delete it', safety: fails ? 'safe' : 'unsafe', edits: [{ ...at, text: '' }] },
  });
}

/** Reports what Ruby would refuse in a Puppetfile, or in Hiera's or a module's YAML or JSON. */
export function reportDataSyntax(context: TextContext): void {
  const { file, kind, project, report } = context;
  if (/\.e?ya?ml$/.test(file.path) && HARMFUL_MARK.test(file.text)) reportByteOrderMark(context);
  if (kind === 'puppetfile') reportCarriageReturns(context);
  const document = kind === 'puppetfile' ? undefined : project.data(file.path);
  for (const { start, end, message } of document?.errors ?? project.puppetfile(file.path)?.problems ?? [])
    report({ at: { start, end }, message });
  for (const { start, end, message, help } of document?.doubts ?? [])
    report({ at: { start, end }, message, help, unproven: true });
}
