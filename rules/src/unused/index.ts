import type { Rule } from '@pplint/linter/api';
import unusedClass from './unused-class.ts';
import unusedDefine from './unused-define.ts';
import unusedFunction from './unused-function.ts';
import unusedTemplate from './unused-template.ts';

export const unusedRules: readonly Rule[] = [unusedClass, unusedDefine, unusedFunction, unusedTemplate];
