import type { Report, TextContext } from '@pplint/linter/api';
import { reportOf, softenedIfUnread } from '../shared/data-faults.ts';
import { reportCarriageReturns } from './line-endings.ts';

/**
 * Ruby counts the mark as an indent of the first line, which matters unless that line is empty or a comment. Puppet
 * Server passes over it.
 */
const HARMFUL_MARK = /^\uFEFF[ \t]*[^\s#].*\r?\n(?:[ \t]*(?:#.*)?\r?\n)*[ \t]*[^\s#]/;

const MARK = { start: 0, end: 1 };

const markRemoval = (safety: 'safe' | 'unsafe'): Pick<Report, 'help' | 'fix'> => ({
  help: 'save it as UTF-8 without BOM',
  fix: { title: 'Delete it', safety, edits: [{ ...MARK, text: '' }] },
});

function reportByteOrderMark({ file, kind, report }: TextContext): void {
  const fails = file.text.startsWith('---', 1);
  const harm = fails ? 'cannot parse it' : 'reads only its first key';
  const isOfBolt = kind === 'yamlPlan' || kind === 'boltProject';
  report({
    at: MARK,
    message: `the file starts with a byte order mark, so ${isOfBolt ? `Bolt ${harm}` : `Puppet ${harm}, unless it runs as Puppet Server`}`,
    unproven: true,
    ...markRemoval(fails ? 'safe' : 'unsafe'),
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
  for (const error of errors) {
    const isMark = format === 'json' && error.end === MARK.end && file.text.startsWith('\uFEFF');
    report({ ...reportOf(error), ...(isMark && markRemoval('safe')) });
  }
  for (const doubt of doubts) report({ ...reportOf(doubt), unproven: true });
}
