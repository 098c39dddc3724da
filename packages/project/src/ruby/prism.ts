// Prism is Ruby's own parser, as WebAssembly. It is loaded when the first Ruby is parsed.
import { readFileSync } from 'node:fs';
import type * as Prism from '@ruby/prism/src/parsePrism.js';

type Exports = Parameters<typeof Prism.parsePrism>[0];

/** The part of the runtime's interface that is used. TypeScript has its types only among the browser's. */
declare const WebAssembly: {
  Module: (new (bytes: Uint8Array) => object) & { imports(module: object): { name: string }[] };
  Instance: new (module: object, imports: object) => { exports: Exports & { _initialize(): void } };
};

/** WASI's number for a bad file descriptor. Parsing needs no file, so each system call is given this answer. */
const NO_SUCH_FILE = 8;

let compiled: object | undefined;
let running: Exports | undefined;

function start(): Exports {
  compiled ??= new WebAssembly.Module(readFileSync(require.resolve('@ruby/prism/src/prism.wasm')));
  const calls = WebAssembly.Module.imports(compiled).map(({ name }) => [
    name,
    () => (name === 'random_get' ? 0 : NO_SUCH_FILE),
  ]);
  const { exports } = new WebAssembly.Instance(compiled, { wasi_snapshot_preview1: Object.fromEntries(calls) });
  exports._initialize();
  return exports;
}

export interface RubyError {
  readonly message: string;
  readonly start: number;
  readonly end: number;
}

/** In code that is run as a part of some method, as a template's is. Undefined if it nests deeper than the parser can go. */
export function syntaxErrorsIn(code: string): RubyError[] | undefined {
  const { parsePrism } = require('@ruby/prism/src/parsePrism.js') as typeof Prism;
  const bytes = Buffer.from(code);
  const prism = (running ??= start());
  let errors;
  try {
    ({ errors } = parsePrism(prism, bytes, { version: '3.3', partial_script: true }));
  } catch {
    // Its memory is in no known state after it has run out of stack.
    running = undefined;
    return undefined;
  }
  if (errors.some(({ type }) => type === 'nesting_too_deep')) return undefined;
  const offsetOf = (byte: number): number => bytes.toString('utf8', 0, byte).length;
  return errors.slice(0, 10).map(({ message, location: { startOffset, length } }) => ({
    message,
    start: offsetOf(startOffset),
    end: offsetOf(startOffset + length),
  }));
}
