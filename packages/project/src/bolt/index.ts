// What Bolt's own files look like. `Project.bolt` says which of them there are.
import { PLAN } from './plan-shape.ts';
import { PROJECT } from './project-shape.ts';
import { TASK } from './task-shape.ts';

export type * from './model.ts';
export { actionsOf, METAPARAMETER_KEYS, STEPS } from './plan-shape.ts';
export { type Shape, shapeOfKey, type ValueKind } from './shape.ts';
export { sharedFilesOf } from './task-source.ts';
export { givenField } from './tree.ts';

export const SHAPES = { task: TASK, yamlPlan: PLAN, boltProject: PROJECT } as const;
