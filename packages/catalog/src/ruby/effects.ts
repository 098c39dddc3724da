// What a piece of Ruby may change, going by its text alone.
import { perObject } from '@pplint/base/collections';
import { ERB_OUTPUT, type RubyNode, rubyNodesIn } from '@pplint/project/ruby';

export interface Effects {
  /** The variables that it assigns. An instance variable has its `@`. */
  readonly writes: ReadonlySet<string>;
  /** The variables that it mentions. */
  readonly reads: ReadonlySet<string>;
  /** It changes a string, array or hash in place. */
  readonly mutates: boolean;
  /** It adds to a template's text. */
  readonly prints: boolean;
  /** It reads `$1` or the like. */
  readonly readsMatch: boolean;
  /** The methods that it calls without a receiver, and `call` if it may run a lambda. */
  readonly calls: ReadonlySet<string>;
}

const MUTATOR =
  /^(?:\w+!|<<|\[\]=|push|append|concat|unshift|prepend|insert|pop|shift|delete|delete_at|delete_if|keep_if|clear|replace|fill|store|update|default=|default_proc=)$/;

export const isMutator = (method: string): boolean => MUTATOR.test(method);

/** ERB's own statement, which adds a text or the value of a tag. */
export const isOutput = ({ receiver, name }: RubyNode<'Call'>): boolean =>
  receiver?.type === 'LocalVariableRead' && receiver.name === ERB_OUTPUT && (name === '<<' || name === 'concat');

export const effectsOf = perObject((code: RubyNode): Effects => {
  const [writes, reads, calls] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const effects = { writes, reads, calls, mutates: false, prints: false, readsMatch: false };
  for (const node of rubyNodesIn(code)) {
    if (node.type === 'Call') {
      if (isOutput(node)) effects.prints = true;
      else effects.mutates ||= isMutator(node.name);
      if (!node.receiver || node.name === 'call') calls.add(node.name);
      effects.readsMatch ||= node.name === 'last_match';
    } else if (/^(?:Local|Instance)Variable/.test(node.type) && 'name' in node) {
      reads.add(node.name!);
      if (!node.type.endsWith('Read')) writes.add(node.name!);
    } else if (node.type === 'Symbol') {
      effects.mutates ||= isMutator(node.unescaped.value);
    } else if (node.type.startsWith('Index')) {
      effects.mutates = true;
    } else if (node.type === 'NumberedReferenceRead' || node.type === 'BackReferenceRead') {
      effects.readsMatch = true;
    } else if (node.type === 'GlobalVariableRead') {
      effects.readsMatch ||= node.name === '$~';
    }
  }
  return effects;
});
