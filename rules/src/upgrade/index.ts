import type { Rule } from '@pplint/linter/api';

export const upgradeRules: readonly Rule[] = [];
