import type { Dialect } from '@pplint/grammar';

export interface FormatOptions {
  /** Spaces for each level; 2 unless given. */
  readonly indentWidth?: number | undefined;
  /** 140 unless given. */
  readonly lineWidth?: number | undefined;
  /** `manifest` unless given. An EPP template comes back unchanged. */
  readonly dialect?: Dialect | undefined;
}

/** Formats Puppet code. Throws a `FormatError` rather than return text that means something else. */
export function format(text: string, _options: FormatOptions = {}): string {
  return text;
}
