import type { Rule } from '@pplint/linter/api';

export const catalogRules: readonly Rule[] = [];
