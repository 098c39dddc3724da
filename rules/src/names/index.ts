import type { Rule } from '@pplint/linter/api';

export const nameRules: readonly Rule[] = [];
