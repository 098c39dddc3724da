import type { Rule } from '@pplint/linter/api';

export const rolesProfilesRules: readonly Rule[] = [];
