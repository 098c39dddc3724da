import type { Range } from '@pplint/grammar';
import type { DataNode, DataUnknown } from './model.ts';

const INTEGER = /^[-+]?(?:0b[_,]*[01][01_,]*|0[0-7_,]+|0|[1-9]\d*(?:[_,]\d+)*|0x[_,]*[\da-fA-F][\da-fA-F_,]*)$/;
const FLOAT = /^[-+]?(?:\d[\d_,]*\.\d*|\.\d+)(?:[eE][-+]\d+)?$/;
const BASE_60 = /^[-+]?\d[\d_]*(?::[0-5]?\d){1,2}(\.[\d_]*)?$/;
const DATE = 'a date';
const NOT_DATA: readonly (readonly [RegExp, string])[] = [
  [/^\d{4}-(?:1[012]|0?\d)-(?:[12]\d|3[01]|0?\d)$/, DATE],
  [/^-?\d{4}-\d\d?-\d\d?(?:[Tt]|[ \t]+)\d\d?:\d\d:\d\d(?:\.\d*)?(?:[ \t]*(?:Z|[-+]\d\d?:?(?:\d\d)?))?$/, DATE],
  [/^(?:[-+]?\.inf|\.nan)$/i, 'not a finite number'],
];

export const isDate = (node: DataNode): boolean => node.kind === 'unknown' && node.reason === DATE;
export const symbolAt = ({ start, end }: Range): DataUnknown => ({
  kind: 'unknown',
  reason: 'a Ruby symbol',
  isSymbol: true,
  start,
  end,
});

/** Types an unquoted scalar as Ruby's Psych does. */
export function plainScalar(text: string, { start, end }: Range): DataNode {
  let value: string | number | boolean | null = text;
  if (/^[-+.:\d]/.test(text)) {
    if (/^:.+$/.test(text)) return symbolAt({ start, end });
    const reason = NOT_DATA.find(([pattern]) => pattern.test(text))?.[1];
    if (reason) return { kind: 'unknown', reason, start, end };
    const digits = text.replace(/[_,]/g, '');
    const inBase60 = BASE_60.exec(text);
    if (inBase60) {
      // Psych counts from the left, so `12:30` is twelve hours and thirty minutes, in seconds.
      const seconds = digits.split(':').reduce((sum, part, index) => sum + Number(part) * 60 ** (2 - index), 0);
      return { kind: 'scalar', value: seconds, ...(inBase60[1] && { isFloat: true }), start, end };
    }
    if (FLOAT.test(text)) return { kind: 'scalar', value: Number(digits), isFloat: true, start, end };
    if (INTEGER.test(text)) {
      const size = digits.replace(/^[-+]/, '').replace(/^0(?=\d)/, '0o');
      const sign = text.startsWith('-') ? -1 : 1;
      value = sign * Number(size);
      if (Number.isFinite(value) && !Number.isSafeInteger(value))
        return { kind: 'scalar', value, digits: String(BigInt(sign) * BigInt(size)), start, end };
    }
  } else if (text.length <= 5) {
    if (/^(?:~|null|)$/i.test(text)) value = null;
    else if (/^(?:yes|true|on)$/i.test(text)) value = true;
    else if (/^(?:no|false|off)$/i.test(text)) value = false;
  }
  return { kind: 'scalar', value, start, end };
}
