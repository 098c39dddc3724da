import type { Rule } from '@pplint/linter/api';

export const hieraRules: readonly Rule[] = [];
