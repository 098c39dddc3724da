import type { Rule } from '@pplint/linter/api';
import duplicateHieraKey from './duplicate-hiera-key.ts';
import hieraInterpolation from './hiera-interpolation.ts';
import invalidEncOutput from './invalid-enc-output.ts';
import invalidHieraConfig from './invalid-hiera-config.ts';
import invalidHieraData from './invalid-hiera-data.ts';
import unknownHieraParameter from './unknown-hiera-parameter.ts';
import unreachableHieraFile from './unreachable-hiera-file.ts';
import unusedHieraKey from './unused-hiera-key.ts';

export const hieraRules: readonly Rule[] = [
  duplicateHieraKey,
  hieraInterpolation,
  invalidEncOutput,
  invalidHieraConfig,
  invalidHieraData,
  unknownHieraParameter,
  unreachableHieraFile,
  unusedHieraKey,
];
