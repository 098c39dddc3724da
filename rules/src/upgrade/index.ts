import type { Rule } from '@pplint/linter/api';
import appendAssignment from './append-assignment.ts';
import capitalizedBareWord from './capitalized-bare-word.ts';
import capitalizedVariable from './capitalized-variable.ts';
import emptyStringCondition from './empty-string-condition.ts';
import erbBareVariable from './erb-bare-variable.ts';
import hieraFunction from './hiera-function.ts';
import hieraVersion3 from './hiera-version-3.ts';
import importStatement from './import-statement.ts';
import integerFileMode from './integer-file-mode.ts';
import isFunction from './is-function.ts';
import mixedTypeComparison from './mixed-type-comparison.ts';
import namespacedStdlibFunction from './namespaced-stdlib-function.ts';
import nodeInheritance from './node-inheritance.ts';
import removedStdlibFunction from './removed-stdlib-function.ts';
import templateLegacyFacts from './template-legacy-facts.ts';
import unknownEscape from './unknown-escape.ts';
import validateFunction from './validate-function.ts';

export const upgradeRules: readonly Rule[] = [
  appendAssignment,
  capitalizedBareWord,
  capitalizedVariable,
  emptyStringCondition,
  erbBareVariable,
  hieraFunction,
  hieraVersion3,
  importStatement,
  integerFileMode,
  isFunction,
  mixedTypeComparison,
  namespacedStdlibFunction,
  nodeInheritance,
  removedStdlibFunction,
  templateLegacyFacts,
  unknownEscape,
  validateFunction,
];
