import type { Rule } from '@pplint/linter/api';

export const syntaxRules: readonly Rule[] = [];
