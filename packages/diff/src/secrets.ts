import { hidesValue } from '@pplint/analysis';
import type { Held } from '@pplint/catalog/snapshots';

/** What `show_diff => false` does not hide. */
const OPEN_ATTRIBUTE = /^(?:ensure|owner|group|mode|path|source|target|order|section|setting|show_diff|backup|tag)$/;

/** Whether none of the attribute may be shown: Puppet would not log it, or the file is named as a secret. */
export function isWithheld(held: Held, attribute: string): boolean {
  if (OPEN_ATTRIBUTE.test(attribute)) return false;
  if (held.hidesContent) return true;
  return /^content\b/.test(attribute) && (hidesValue(held.title.text) || hidesValue(attribute));
}
