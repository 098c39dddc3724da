import type { Rule } from '@pplint/linter/api';

export const unusedRules: readonly Rule[] = [];
