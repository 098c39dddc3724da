import type { Rule } from '@pplint/linter/api';
import constantCondition from './constant-condition.ts';
import constantTitleInLoop from './constant-title-in-loop.ts';
import fragmentWithoutTarget from './fragment-without-target.ts';
import interpolatedDeferred from './interpolated-deferred.ts';
import interpolatedSensitive from './interpolated-sensitive.ts';
import misplacedInterpolation from './misplaced-interpolation.ts';
import misspelledFact from './misspelled-fact.ts';
import urlAsContent from './url-as-content.ts';
import wrongTemplateLanguage from './wrong-template-language.ts';

export const slipRules: readonly Rule[] = [
  constantCondition,
  constantTitleInLoop,
  fragmentWithoutTarget,
  interpolatedDeferred,
  interpolatedSensitive,
  misplacedInterpolation,
  misspelledFact,
  urlAsContent,
  wrongTemplateLanguage,
];
