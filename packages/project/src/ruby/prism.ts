// Prism is Ruby's own parser, as WebAssembly. It is loaded when the first Ruby is parsed.
import { readFileSync } from 'node:fs';
import type * as Prism from '@ruby/prism/src/parsePrism.js';
import type { Range } from '@pplint/grammar';
import { type RubyLocation, type RubyNode, type RubyTree } from './tree.ts';

type Exports = Parameters<typeof Prism.parsePrism>[0];

/** The part of the runtime's interface that is used. TypeScript has its types only among the browser's. */
declare const WebAssembly: {
  Module: (new (bytes: Uint8Array) => object) & { imports(module: object): { name: string }[] };
  Instance: new (module: object, imports: object) => { exports: Exports & { _initialize(): void } };
};

/** WASI's number for a bad file descriptor. Parsing needs no file, so each system call is given this answer. */
const NO_SUCH_FILE = 8;

/** Prism stops at about 90 blocks, but takes a chain of calls or operators of any length. */
const MAX_DEPTH = 1000;

let compiled: object | undefined;
let running: Exports | undefined;

function start(): Exports {
  // To optimise Prism takes V8 longer than it ever saves, and keeps a short run from ending.
  if (!compiled) process.getBuiltinModule('node:v8').setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
  compiled ??= new WebAssembly.Module(readFileSync(require.resolve('@ruby/prism/src/prism.wasm')));
  const calls = WebAssembly.Module.imports(compiled).map(({ name }) => [
    name,
    () => (name === 'random_get' ? 0 : NO_SUCH_FILE),
  ]);
  const { exports } = new WebAssembly.Instance(compiled, { wasi_snapshot_preview1: Object.fromEntries(calls) });
  exports._initialize();
  return exports;
}

/** From an offset in the code's UTF-8 to one in its characters. */
function characterOffsets(code: string, bytes: Uint8Array): (byte: number) => number {
  if (bytes.length === code.length) return (byte) => byte;
  const offsets = new Uint32Array(bytes.length + 1);
  bytes.forEach((byte, at) => (offsets[at + 1] = offsets[at]! + (byte >= 0xf0 ? 2 : byte >> 6 === 2 ? 0 : 1)));
  return (byte) => offsets[byte] ?? code.length;
}

/** Gives each node its `type` and its range. False if the tree is too deep for code that recurses. */
function complete(program: RubyNode, offsetOf: (byte: number) => number): boolean {
  let level = [program];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_DEPTH) return false;
    const below: RubyNode[] = [];
    for (const node of level) {
      const { startOffset, length } = node.location;
      if (!node.type) Object.getPrototypeOf(node).type = (node as object).constructor.name.slice(0, -'Node'.length);
      (node as { start: number }).start = offsetOf(startOffset);
      (node as { end: number }).end = offsetOf(startOffset + length);
      for (const child of node.childNodes()) if (child) below.push(child as unknown as RubyNode);
    }
    level = below;
  }
  return true;
}

export interface RubyOptions {
  /** The code is run as a part of some method, as a template's is, so it may `yield`. */
  readonly isPartial?: boolean;
  /** Where the code was made from another text: gives the offset in that. */
  readonly placeOf?: (offset: number) => number;
}

/** Undefined if it nests deeper than the parser can go. */
export function parseRuby(code: string, { isPartial = false, placeOf }: RubyOptions = {}): RubyTree | undefined {
  const { parsePrism } = require('@ruby/prism/src/parsePrism.js') as typeof Prism;
  const bytes = new TextEncoder().encode(code);
  const prism = (running ??= start());
  let parsed;
  try {
    parsed = parsePrism(prism, bytes, { version: '3.3', partial_script: isPartial });
  } catch {
    // Its memory is in no known state after it has run out of stack.
    running = undefined;
    return undefined;
  }
  if (parsed.errors.some(({ type }) => type === 'nesting_too_deep')) return undefined;
  const inCode = characterOffsets(code, bytes);
  const offsetOf = placeOf ? (byte: number): number => placeOf(inCode(byte)) : inCode;
  const rangeOf = ({ startOffset, length }: RubyLocation): Range => ({
    start: offsetOf(startOffset),
    end: offsetOf(startOffset + length),
  });
  const program = parsed.value as unknown as RubyNode<'Program'>;
  if (!complete(program, offsetOf)) return undefined;
  return {
    program,
    errors: parsed.errors.map(({ message, location }) => ({ message, ...rangeOf(location) })),
    comments: parsed.comments.map(({ location }) => rangeOf(location)),
    rangeOf,
  };
}
