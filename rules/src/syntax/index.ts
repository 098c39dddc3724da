import type { Rule } from '@pplint/linter/api';
import syntax from './syntax.ts';

export const syntaxRules: readonly Rule[] = [syntax];
