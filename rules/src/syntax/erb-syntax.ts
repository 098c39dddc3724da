import { type BlindSpot, erbSyntaxError, type TextContext } from '@pplint/linter/api';

export function tooDeep({ file, project }: TextContext): BlindSpot {
  const subject = file.path.slice(project.root.length + 1);
  const message = `${subject}: its Ruby nests too deeply to be checked`;
  return { kind: 'limit', subject, message, help: 'split the file', at: { path: file.path, start: 0, end: 0 } };
}

export function reportErbSyntax(context: TextContext): void {
  const { file, report, couldNotCheck } = context;
  const error = erbSyntaxError(file.text);
  if (error === undefined) return;
  if (error === 'unknown') return couldNotCheck(tooDeep(context));
  const { start, end, message } = error;
  const isEpp = /^\s*<%-?\s*\|/.test(file.text);
  report({
    at: { start, end },
    message: `Ruby cannot parse the template: ${message}`,
    help: isEpp ? 'a list of parameters is for EPP: rename the file to .epp, and call epp()' : undefined,
  });
}
