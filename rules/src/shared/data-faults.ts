import { type DataProblem, type Report, type TextContext, whyNoNodeReads } from '@pplint/linter/api';

export const reportOf = ({ start, end, message, help }: DataProblem): Report => ({ at: { start, end }, message, help });

/** The context, with a `report` that makes a warning of any fault in a data file that no node reads. */
export function softenedIfUnread(context: TextContext): TextContext {
  const { file, kind, project, report } = context;
  if (kind !== 'hieraData') return context;
  let unread: { readonly why: string | undefined } | undefined;
  return {
    ...context,
    report(fault) {
      const { why } = (unread ??= { why: whyNoNodeReads(project, file.path) });
      report(why ? { ...fault, message: `${fault.message} (${why})`, unproven: true } : fault);
    },
  };
}
