import type { Rule } from '@pplint/linter/api';
import unbalancedIgnore from './unbalanced-ignore.ts';
import unusedIgnore from './unused-ignore.ts';

export const commentRules: readonly Rule[] = [unbalancedIgnore, unusedIgnore];
