import type { Rule } from '@pplint/linter/api';
import chars140 from './140chars.ts';
import chars80 from './80chars.ts';
import arrowOnRightOperandLine from './arrow-on-right-operand-line.ts';
import autoloaderLayout from './autoloader-layout.ts';
import caseWithoutDefault from './case-without-default.ts';
import classInheritsFromParamsClass from './class-inherits-from-params-class.ts';
import codeOnTopScope from './code-on-top-scope.ts';
import documentation from './documentation.ts';
import doubleQuotedStrings from './double-quoted-strings.ts';
import duplicateParams from './duplicate-params.ts';
import ensureFirstParam from './ensure-first-param.ts';
import ensureNotSymlinkTarget from './ensure-not-symlink-target.ts';
import fileMode from './file-mode.ts';
import inheritsAcrossNamespaces from './inherits-across-namespaces.ts';
import legacyFacts from './legacy-facts.ts';
import namesContainingDash from './names-containing-dash.ts';
import namesContainingUppercase from './names-containing-uppercase.ts';
import nestedClassesOrDefines from './nested-classes-or-defines.ts';
import onlyVariableString from './only-variable-string.ts';
import parameterOrder from './parameter-order.ts';
import puppetUrlWithoutModules from './puppet-url-without-modules.ts';
import quotedBooleans from './quoted-booleans.ts';
import rightToLeftRelationship from './right-to-left-relationship.ts';
import selectorInsideResource from './selector-inside-resource.ts';
import singleQuoteStringWithVariables from './single-quote-string-with-variables.ts';
import slashComments from './slash-comments.ts';
import starComments from './star-comments.ts';
import topScopeFacts from './top-scope-facts.ts';
import unquotedFileMode from './unquoted-file-mode.ts';
import unquotedNodeName from './unquoted-node-name.ts';
import unquotedResourceTitle from './unquoted-resource-title.ts';
import variableContainsDash from './variable-contains-dash.ts';
import variableIsLowercase from './variable-is-lowercase.ts';
import variableScope from './variable-scope.ts';
import variablesNotEnclosed from './variables-not-enclosed.ts';

export const styleRules: readonly Rule[] = [
  chars140,
  chars80,
  arrowOnRightOperandLine,
  autoloaderLayout,
  caseWithoutDefault,
  classInheritsFromParamsClass,
  codeOnTopScope,
  documentation,
  doubleQuotedStrings,
  duplicateParams,
  ensureFirstParam,
  ensureNotSymlinkTarget,
  fileMode,
  inheritsAcrossNamespaces,
  legacyFacts,
  namesContainingDash,
  namesContainingUppercase,
  nestedClassesOrDefines,
  onlyVariableString,
  parameterOrder,
  puppetUrlWithoutModules,
  quotedBooleans,
  rightToLeftRelationship,
  selectorInsideResource,
  singleQuoteStringWithVariables,
  slashComments,
  starComments,
  topScopeFacts,
  unquotedFileMode,
  unquotedNodeName,
  unquotedResourceTitle,
  variableContainsDash,
  variableIsLowercase,
  variableScope,
  variablesNotEnclosed,
];
