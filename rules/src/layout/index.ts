import type { Rule } from '@pplint/linter/api';
import softTabs from './2sp-soft-tabs.ts';
import arrowAlignment from './arrow-alignment.ts';
import hardTabs from './hard-tabs.ts';
import arrowsSingleSpaceAfter from './manifest-whitespace-arrows-single-space-after.ts';
import classNameSingleSpaceAfter from './manifest-whitespace-class-name-single-space-after.ts';
import classNameSingleSpaceBefore from './manifest-whitespace-class-name-single-space-before.ts';
import closingBraceAfter from './manifest-whitespace-closing-brace-after.ts';
import closingBraceBefore from './manifest-whitespace-closing-brace-before.ts';
import closingBracketAfter from './manifest-whitespace-closing-bracket-after.ts';
import closingBracketBefore from './manifest-whitespace-closing-bracket-before.ts';
import doubleNewlineEndOfFile from './manifest-whitespace-double-newline-end-of-file.ts';
import inheritsNameSingleSpaceBefore from './manifest-whitespace-inherits-name-single-space-before.ts';
import missingNewlineEndOfFile from './manifest-whitespace-missing-newline-end-of-file.ts';
import newlineBeginningOfFile from './manifest-whitespace-newline-beginning-of-file.ts';
import openingBraceAfter from './manifest-whitespace-opening-brace-after.ts';
import openingBraceBefore from './manifest-whitespace-opening-brace-before.ts';
import openingBracketAfter from './manifest-whitespace-opening-bracket-after.ts';
import openingBracketBefore from './manifest-whitespace-opening-bracket-before.ts';
import twoEmptyLines from './manifest-whitespace-two-empty-lines.ts';
import spaceBeforeArrow from './space-before-arrow.ts';
import strictIndent from './strict-indent.ts';
import trailingComma from './trailing-comma.ts';
import trailingWhitespace from './trailing-whitespace.ts';

export const layoutRules: readonly Rule[] = [
  softTabs,
  arrowAlignment,
  hardTabs,
  arrowsSingleSpaceAfter,
  classNameSingleSpaceAfter,
  classNameSingleSpaceBefore,
  closingBraceAfter,
  closingBraceBefore,
  closingBracketAfter,
  closingBracketBefore,
  doubleNewlineEndOfFile,
  inheritsNameSingleSpaceBefore,
  missingNewlineEndOfFile,
  newlineBeginningOfFile,
  openingBraceAfter,
  openingBraceBefore,
  openingBracketAfter,
  openingBracketBefore,
  twoEmptyLines,
  spaceBeforeArrow,
  strictIndent,
  trailingComma,
  trailingWhitespace,
];
