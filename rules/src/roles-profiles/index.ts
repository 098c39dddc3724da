import type { Rule } from '@pplint/linter/api';
import hieraSetsModuleParameter from './hiera-sets-module-parameter.ts';
import lookupInModule from './lookup-in-module.ts';
import nodeRegexOverlap from './node-regex-overlap.ts';
import oneRolePerNode from './one-role-per-node.ts';
import privateClass from './private-class.ts';
import publicParameter from './public-parameter.ts';
import roleOnlyIncludes from './role-only-includes.ts';
import roleParameters from './role-parameters.ts';
import unanchoredNodeRegex from './unanchored-node-regex.ts';
import upwardInclude from './upward-include.ts';

export const rolesProfilesRules: readonly Rule[] = [
  hieraSetsModuleParameter,
  lookupInModule,
  nodeRegexOverlap,
  oneRolePerNode,
  privateClass,
  publicParameter,
  roleOnlyIncludes,
  roleParameters,
  unanchoredNodeRegex,
  upwardInclude,
];
