import type { Builtins } from './model.ts';

export function builtins(): Builtins {
  return {
    resourceTypes: new Map(),
    metaparameters: new Map(),
    functions: new Map(),
    dataTypes: new Map(),
    facts: new Map(),
    fact: () => undefined,
  };
}
