import type { Rule } from '@pplint/linter/api';
import anchorResource from './anchor-resource.ts';
import execIdempotency from './exec-idempotency.ts';
import fileEnsure from './file-ensure.ts';
import leadingZero from './leading-zero.ts';
import lookupInParameter from './lookup-in-parameter.ts';
import optionalDefault from './optional-default.ts';
import packageEnsure from './package-ensure.ts';
import parameterDocumentation from './parameter-documentation.ts';
import parameterTypes from './parameter-types.ts';
import paramsEmptyStringAssignment from './params-empty-string-assignment.ts';
import paramsNotOptionalWithUndef from './params-not-optional-with-undef.ts';
import relativeClassnameInclusion from './relative-classname-inclusion.ts';
import relativeClassnameReference from './relative-classname-reference.ts';
import resourceReferenceChainWithoutWhitespace from './resource-reference-chain-without-whitespace.ts';
import resourceReferenceWithUnquotedTitle from './resource-reference-with-unquoted-title.ts';
import resourceReferenceWithoutTitleCapital from './resource-reference-without-title-capital.ts';
import resourceReferenceWithoutWhitespace from './resource-reference-without-whitespace.ts';
import topscopeVariable from './topscope-variable.ts';
import unquotedStringInCase from './unquoted-string-in-case.ts';
import unquotedStringInSelector from './unquoted-string-in-selector.ts';
import variableContainsUpcase from './variable-contains-upcase.ts';
import versionComparison from './version-comparison.ts';

export const voxpupuliRules: readonly Rule[] = [
  anchorResource,
  execIdempotency,
  fileEnsure,
  leadingZero,
  lookupInParameter,
  optionalDefault,
  packageEnsure,
  parameterDocumentation,
  parameterTypes,
  paramsEmptyStringAssignment,
  paramsNotOptionalWithUndef,
  relativeClassnameInclusion,
  relativeClassnameReference,
  resourceReferenceChainWithoutWhitespace,
  resourceReferenceWithUnquotedTitle,
  resourceReferenceWithoutTitleCapital,
  resourceReferenceWithoutWhitespace,
  topscopeVariable,
  unquotedStringInCase,
  unquotedStringInSelector,
  variableContainsUpcase,
  versionComparison,
];
