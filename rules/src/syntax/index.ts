import type { Rule } from '@pplint/linter/api';
import rubySyntax from './ruby-syntax.ts';
import syntax from './syntax.ts';

export const syntaxRules: readonly Rule[] = [syntax, rubySyntax];
