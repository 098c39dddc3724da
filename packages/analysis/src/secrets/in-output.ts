// Secrets in what a node is given, such as the text of another program's file.
import { Lines, type Range } from '@pplint/grammar';
import type { TextFile } from '@pplint/project';
import type { Analysis } from '../analysis.ts';
import { FileSecrets } from './in-file.ts';
import type { WrittenSecret } from './model.ts';
import { hidesValue } from './names.ts';
import { REDACTED, Redactor } from './redactor.ts';

/** Other programs' files also write `bindpw x`, `auth_pass "x";` and `<password>x</password>`. */
const SPACED_SETTING =
  /^[ \t]*(?:[\w.-]+[ \t]+)*?([\w.-]*(?:pass|secret|token|key|pw|psk|cred)[\w.-]*)[ \t]+["']?([^\s"';=:#$]+)["']?;?[ \t\r]*$/dgim;
const ELEMENT = /<([\w.-]+)>([^<\n]+)<\/\1>/dg;

function settingsIn(text: string): WrittenSecret[] {
  return [...text.matchAll(SPACED_SETTING), ...text.matchAll(ELEMENT)].flatMap(({ 1: name, 2: value, indices }) =>
    hidesValue(name!) ? { start: indices![2]![0], end: indices![2]![1], text: value! } : [],
  );
}

/** It keeps the line breaks. */
function withoutRanges(text: string, ranges: readonly Range[]): string {
  let [result, copied] = ['', 0];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    if (end <= copied) continue;
    const hidden = text.slice(Math.max(start, copied), end).replaceAll(/[^\n]+/g, start < copied ? '' : REDACTED);
    result += text.slice(copied, Math.max(start, copied)) + hidden;
    copied = end;
  }
  return result + text.slice(copied);
}

/** Hides what any of the redactors knows, and what a text itself shows to be a secret. */
export class Secrets {
  readonly #analysis: Analysis;
  readonly #redactors: readonly Redactor[];

  constructor(analysis: Analysis, redactors: readonly Redactor[]) {
    this.#analysis = analysis;
    this.#redactors = redactors;
  }

  /** With those that are written in these texts. Where one is a file of the repository, its format may tell of more. */
  withThoseIn(texts: readonly string[], files: readonly FileSecrets[]): Secrets {
    const written = [...texts.flatMap((text) => this.#writtenIn(text)), ...files.flatMap(({ evident }) => evident)];
    return new Secrets(this.#analysis, [...this.#redactors, new Redactor(this.#analysis, [written], [])]);
  }

  /** The result has as many lines. */
  readonly mask = (text: string): string =>
    withoutRanges(text, [...this.#writtenIn(text), ...this.#redactors.flatMap((it) => it.rangesIn(text))]);

  /** For Puppet code, and words that quote it. */
  readonly hide = (code: string): string => this.#redactors.reduce((text, it) => it.hide(text), this.mask(code));

  hideUnder(name: string, code: string): string {
    return this.#redactors[0]!.hideUnder(name, this.hide(code));
  }

  #writtenIn(text: string): WrittenSecret[] {
    const file: TextFile = { path: '', text, lines: new Lines(text) };
    return [...new FileSecrets(this.#analysis, file, settingsIn(text)).in({ start: 0, end: text.length })];
  }
}
