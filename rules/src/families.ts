import type { Rule } from '@pplint/linter/api';
import { boltRules } from './bolt/index.ts';
import { catalogRules } from './catalog/index.ts';
import { commentRules } from './comments/index.ts';
import { dependencyRules } from './dependencies/index.ts';
import { hieraRules } from './hiera/index.ts';
import { layoutRules } from './layout/index.ts';
import { nameRules } from './names/index.ts';
import { rolesProfilesRules } from './roles-profiles/index.ts';
import { securityRules } from './security/index.ts';
import { slipRules } from './slips/index.ts';
import { styleRules } from './style/index.ts';
import { syntaxRules } from './syntax/index.ts';
import { unusedRules } from './unused/index.ts';
import { upgradeRules } from './upgrade/index.ts';
import { voxpupuliRules } from './voxpupuli/index.ts';

/** Every built-in rule, by its folder. */
export const families = {
  syntax: syntaxRules,
  names: nameRules,
  catalog: catalogRules,
  slips: slipRules,
  hiera: hieraRules,
  dependencies: dependencyRules,
  bolt: boltRules,
  style: styleRules,
  layout: layoutRules,
  voxpupuli: voxpupuliRules,
  comments: commentRules,
  unused: unusedRules,
  upgrade: upgradeRules,
  'roles-profiles': rolesProfilesRules,
  security: securityRules,
} satisfies Record<string, readonly Rule[]>;
