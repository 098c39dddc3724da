import type { TextContext } from '@pplint/linter/api';

/** Reports what Ruby would refuse in a Puppetfile, or in Hiera's or a module's YAML or JSON. */
export function reportDataSyntax({ file, kind, project, report }: TextContext): void {
  const problems = kind === 'puppetfile' ? project.puppetfile(file.path)?.problems : project.data(file.path)?.errors;
  for (const { start, end, message } of problems ?? []) report({ at: { start, end }, message });
}
