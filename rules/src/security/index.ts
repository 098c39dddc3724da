import type { Rule } from '@pplint/linter/api';

export const securityRules: readonly Rule[] = [];
