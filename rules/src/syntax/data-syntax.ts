import type { TextContext } from '@pplint/linter/api';
import { reportOf, softenedIfUnread } from '../shared/data-faults.ts';
import { reportCarriageReturns } from './line-endings.ts';

/**
 * Ruby counts the mark as an indent of the first line, which matters unless that line is empty or a comment. Puppet
 * Server passes over it.
 */
const HARMFUL_MARK = /^\uFEFF[ \t]*[^\s#].*\r?\n(?:[ \t]*(?:#.*)?\r?\n)*[ \t]*[^\s#]/;

function reportByteOrderMark({ file, report }: TextContext): void {
  const fails = file.text.startsWith('---', 1);
  const at = { start: 0, end: 1 };
  report({
    at,
    message: `the file starts with a byte order mark, so Puppet ${fails ? 'cannot parse it' : 'reads only its first key'}, unless it runs as Puppet Server`,
    help: 'save it as UTF-8 without BOM',
    unproven: true,
    fix: { title: 'Delete it', safety: fails ? 'safe' : 'unsafe', edits: [{ ...at, text: '' }] },
  });
}

/** Reports what Ruby would refuse in a Puppetfile, or in Hiera's or a module's YAML or JSON. */
export function reportDataSyntax(given: TextContext): void {
  const context = softenedIfUnread(given);
  const { file, kind, project, report } = context;
  if (kind === 'puppetfile') {
    reportCarriageReturns(context);
    for (const problem of project.puppetfile(file.path)?.problems ?? []) report(reportOf(problem));
    return;
  }
  const { format, errors, doubts } = project.data(file.path)!;
  if (format === 'yaml' && HARMFUL_MARK.test(file.text)) reportByteOrderMark(context);
  for (const error of errors) report(reportOf(error));
  for (const doubt of doubts) report({ ...reportOf(doubt), unproven: true });
}
