import type { Rule } from '@pplint/linter/api';
import invalidBoltProject from './invalid-bolt-project.ts';
import invalidTask from './invalid-task.ts';
import invalidYamlPlan from './invalid-yaml-plan.ts';
import taskScriptMismatch from './task-script-mismatch.ts';
import unknownPlan from './unknown-plan.ts';
import unknownTask from './unknown-task.ts';

export const boltRules: readonly Rule[] = [
  unknownTask,
  unknownPlan,
  invalidTask,
  taskScriptMismatch,
  invalidYamlPlan,
  invalidBoltProject,
];
