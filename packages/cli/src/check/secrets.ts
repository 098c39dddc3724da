import type { Range } from '@pplint/grammar';
import { groupBy } from '@pplint/grammar/common';
import type { Finding } from '@pplint/linter';

/** Keeps secrets out of a report, whichever finding shows their line. */
export class Secrets {
  readonly #byPath: ReadonlyMap<string, readonly Range[]>;

  constructor(findings: readonly Finding[]) {
    const secrets = findings.filter(({ secret }) => secret);
    this.#byPath = groupBy(secrets, ({ path }) => path);
  }

  /** Of the same length, so that positions hold. */
  mask(path: string, text: string): string {
    const ranges = this.#byPath.get(path);
    if (!ranges) return text;
    const units = text.split('');
    for (const { start, end } of ranges) {
      for (let at = start; at < end; at++) if (!/[\r\n]/.test(units[at]!)) units[at] = '*';
    }
    return units.join('');
  }

  /** Another rule's fix may quote the secret. */
  withoutTellingFix(finding: Finding): Finding {
    const ranges = this.#byPath.get(finding.path);
    if (!ranges) return finding;
    const tells = finding.fix?.edits.some((edit) =>
      ranges.some(({ start, end }) => edit.start < end && start < edit.end),
    );
    return tells ? { ...finding, fix: undefined } : finding;
  }
}
