import type { Rule } from '@pplint/linter/api';

export const styleRules: readonly Rule[] = [];
