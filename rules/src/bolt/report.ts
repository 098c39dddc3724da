import type { BoltFault, TextContext } from '@pplint/linter/api';
import { meant } from '../names/support.ts';

export function reportBoltFaults(context: TextContext, faults: readonly BoltFault[]): void {
  for (const { at, message, help, slip, related, isRefused } of faults) {
    const place = { start: at.start, end: at.end };
    const suggestion = slip && meant(context, place, slip.written, slip.meant);
    context.report({ at: place, message, help, related, unproven: !isRefused, ...suggestion });
  }
}
