// What a module's functions and types have in common.
import { perObject } from '@pplint/base/collections';
import type { TextFile } from '@pplint/project';
import {
  callsIn,
  firstArgumentOf,
  literalOf,
  parseRuby,
  type RubyCall,
  type RubyNode,
  statementsOf,
} from '@pplint/project/ruby';
import { noteLibrary } from './methods/kernel.ts';
import { GiveUp, type Run } from './run.ts';

export interface Plugin {
  readonly program: RubyNode<'Program'>;
  /** Such as `create_function` or `newtype`, with its block. */
  readonly definition: RubyCall;
}

/** Undefined unless the file defines just one. */
export const pluginIn = perObject(({ text }: TextFile): Plugin | undefined => {
  const tree = parseRuby(text);
  const [definition, second] = callsIn(tree?.program, /^(?:create_function|newfunction|newtype|register_type)$/);
  return tree?.errors.length === 0 && definition && !second ? { program: tree.program, definition } : undefined;
});

/** Takes in the methods, constants and libraries at the top of the file, and at the top of the definition. */
export function load(run: Run, { program, definition }: Plugin): void {
  for (const node of [...program.statements.body, ...statementsOf(definition)]) {
    if (node.type === 'ConstantWrite') run.constants.set(node.name, node.value);
    else if (node.type === 'Def' && !node.receiver) run.methods.set(node.name, node);
    else if (node.type === 'Call' && node.name.startsWith('require'))
      noteLibrary(run, node.name, literalOf(firstArgumentOf(node)));
    // It may change Ruby's own classes.
    else if (node.type === 'Class') throw new GiveUp();
  }
}
