import type { Failure } from '@pplint/linter';
import { shown } from './files.ts';
import { printError } from './terminal.ts';

export function printFailures(failures: readonly Failure[]): void {
  const lines = failures.map(({ path, message }) => (path ? `${shown(path)}: ${message}` : message));
  for (const line of new Set(lines)) printError(line);
}
