import type { Rule } from '@pplint/linter/api';
import dependencyCycle from './dependency-cycle.ts';
import duplicateDeclaration from './duplicate-declaration.ts';
import erbError from './erb-error.ts';
import erbUnsetVariable from './erb-unset-variable.ts';
import failingNode from './failing-node.ts';
import invalidDeclaration from './invalid-declaration.ts';
import invalidOperation from './invalid-operation.ts';
import invalidOverride from './invalid-override.ts';
import missingHieraKey from './missing-hiera-key.ts';
import missingParameter from './missing-parameter.ts';
import sameWindowsFile from './same-windows-file.ts';
import unresolvedReference from './unresolved-reference.ts';

export const catalogRules: readonly Rule[] = [
  dependencyCycle,
  duplicateDeclaration,
  erbError,
  erbUnsetVariable,
  failingNode,
  invalidDeclaration,
  invalidOperation,
  invalidOverride,
  missingHieraKey,
  missingParameter,
  sameWindowsFile,
  unresolvedReference,
];
