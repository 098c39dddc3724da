// Secrets that show what they are, whatever they are called.
import type { Range } from '@pplint/grammar';

/** The group of each is the part to hide. */
const FORMS: readonly (readonly [string, RegExp])[] = [
  ['a private key', /-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----([^]{0,200}?[A-Za-z0-9+/]{40}[\w+/=\s\\]*)/dg],
  [
    'an access token',
    /\b(gh[pousr]_[A-Za-z0-9]{36,}|glpat-[\w-]{20,}|xox[abprs]-[\w-]{20,}|hvs\.[\w-]{24,}|AKIA[A-Z0-9]{16}\b)/dg,
  ],
  ['a URL with a password', /:\/\/[\w.-]*:(?!(?:pass(?:word)?|x+)@)([^\s@/$%<{*]{3,})@[\w$%<]/dg],
];

/** What kind of secret the text holds. */
export function secretFormOf(text: string): string | undefined {
  return text.length < 12 ? undefined : FORMS.find(([, pattern]) => text.search(pattern) !== -1)?.[0];
}

export function formsIn(text: string): Range[] {
  return FORMS.flatMap(([, pattern]) =>
    Array.from(text.matchAll(pattern), ({ indices }) => ({ start: indices![1]![0], end: indices![1]![1] })),
  );
}
