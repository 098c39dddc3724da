import type { Rule } from '@pplint/linter/api';
import absentModule from './absent-module.ts';
import duplicateDefinition from './duplicate-definition.ts';
import duplicateKey from './duplicate-key.ts';
import functionArguments from './function-arguments.ts';
import invalidAttributeValue from './invalid-attribute-value.ts';
import invalidDataType from './invalid-data-type.ts';
import misplacedCode from './misplaced-code.ts';
import missingFile from './missing-file.ts';
import missingTemplate from './missing-template.ts';
import misspelledVariable from './misspelled-variable.ts';
import parameterType from './parameter-type.ts';
import unknownClass from './unknown-class.ts';
import unknownDataType from './unknown-data-type.ts';
import unknownFunction from './unknown-function.ts';
import unknownParameter from './unknown-parameter.ts';
import unknownResourceType from './unknown-resource-type.ts';
import unknownVariable from './unknown-variable.ts';
import unusedVariable from './unused-variable.ts';
import variableReassignment from './variable-reassignment.ts';

export const nameRules: readonly Rule[] = [
  unknownClass,
  unknownResourceType,
  unknownFunction,
  unknownDataType,
  invalidDataType,
  unknownParameter,
  parameterType,
  invalidAttributeValue,
  functionArguments,
  variableReassignment,
  duplicateDefinition,
  duplicateKey,
  misplacedCode,
  missingTemplate,
  missingFile,
  unknownVariable,
  unusedVariable,
  misspelledVariable,
  absentModule,
];
