import type { Rule } from '@pplint/linter/api';

export const dependencyRules: readonly Rule[] = [];
