import { erbSyntaxError, type TextContext } from '@pplint/linter/api';

export function reportErbSyntax({ file, project, report, couldNotCheck }: TextContext): void {
  const error = erbSyntaxError(file.text);
  if (error === undefined) return;
  if (error === 'unknown') {
    const subject = file.path.slice(project.root.length + 1);
    const message = `${subject}: its Ruby nests too deeply to be checked`;
    const at = { path: file.path, start: 0, end: 0 };
    return couldNotCheck({ kind: 'limit', subject, message, help: 'split the template', at });
  }
  const { start, end, message } = error;
  const isEpp = /^\s*<%-?\s*\|/.test(file.text);
  report({
    at: { start, end },
    message: `Ruby cannot parse the template: ${message}`,
    help: isEpp ? 'a list of parameters is for EPP: rename the file to .epp, and call epp()' : undefined,
  });
}
