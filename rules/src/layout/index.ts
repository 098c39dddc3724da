import type { Rule } from '@pplint/linter/api';

export const layoutRules: readonly Rule[] = [];
