// SemVer, SemVerRange and Binary. A version with a suffix is left unknown, since ranges treat those in ways of their own.
import { isUtf8 } from 'node:buffer';
import { meetsRange } from '@pplint/project';
import type { Compute } from './derive.ts';
import { ensure, Rich, sure, type Value } from './value.ts';

const VERSION = /^(?:(?:0|[1-9]\d{0,8})\.){2}(?:0|[1-9]\d{0,8})$/;
const RANGE = /^(?:[<>]=? ?\d+\.\d+\.\d+|\d+\.(?:\d+\.)?x)(?: [<>]=? ?\d+\.\d+\.\d+)?$/;

const fromText =
  (kind: Rich['kind'], form: RegExp): Compute =>
  (text, ...more) => {
    ensure(typeof text === 'string' && form.test(text) && more.length === 0);
    return new Rich(kind, text);
  };

const fromBase64 = fromText('Binary', /^(?!$)(?:[a-z\d+/]{4})*(?:[a-z\d+/]{2}==|[a-z\d+/]{3}=)?$/i);

/** `new` of each, by its name. */
export const RICH_CONVERSIONS: Readonly<Record<string, Compute>> = {
  SemVer: fromText('SemVer', VERSION),
  SemVerRange: fromText('SemVerRange', RANGE),
  Binary: (text, format = '%B') =>
    format === '%s' && typeof text === 'string' && text !== ''
      ? new Rich('Binary', Buffer.from(text).toString('base64'))
      : fromBase64(sure(format === '%B' ? text : undefined)),
};

export const isRich = (value: Value, kind: Rich['kind']): value is Rich => value instanceof Rich && value.kind === kind;

export function compareVersions(a: Rich, b: Rich): number {
  const others = b.text.split('.');
  return Math.sign(
    a.text
      .split('.')
      .map((part, at) => Number(part) - Number(others[at]))
      .find(Boolean) ?? 0,
  );
}

/** Undefined unless it is a version, or the text of one. */
export function isInVersionRange(value: Value, range: Rich): boolean | undefined {
  const text = isRich(value, 'SemVer') ? value.text : value;
  return typeof text === 'string' && VERSION.test(text) ? meetsRange(text, range.text) : undefined;
}

/** Throws Unmodelled unless its bytes are text. */
export function textOfBinary({ text }: Rich): string {
  const bytes = Buffer.from(text, 'base64');
  ensure(isUtf8(bytes));
  return bytes.toString();
}
