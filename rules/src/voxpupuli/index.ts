import type { Rule } from '@pplint/linter/api';

export const voxpupuliRules: readonly Rule[] = [];
