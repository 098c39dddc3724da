// Text as a Puppet string.

/** A backslash is doubled only where Puppet would take it for an escape. */
export function singleQuoted(text: string): string {
  return `'${text.replaceAll(/\\(?=['\\]|$)|'/g, '\\$&')}'`;
}

// oxlint-disable-next-line no-control-regex
const CONTROL = /[\x00-\x1f\x7f]/;

/** On one line, for a message: in double quotes if it has a line break or another control character. */
export function quote(text: string): string {
  return CONTROL.test(text) ? JSON.stringify(text).replaceAll('$', '\\$') : singleQuoted(text);
}
