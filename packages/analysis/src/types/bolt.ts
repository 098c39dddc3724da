// Bolt's types for targets. Its other objects stay unknown, since some can be iterated like a list.
import type { PuppetType } from './model.ts';

export const TARGET: PuppetType = { kind: 'opaque', name: 'Target' };

const TARGET_SPEC: PuppetType = { kind: 'alias', name: 'TargetSpec', target: () => TARGETS };
const TARGETS: PuppetType = {
  kind: 'variant',
  options: [
    { kind: 'string', min: 1, max: Infinity },
    TARGET,
    { kind: 'array', element: TARGET_SPEC, min: 0, max: Infinity },
  ],
};

export const BOLT_TYPES: ReadonlyMap<string, PuppetType> = new Map<string, PuppetType>([
  ['target', TARGET],
  ['targetspec', TARGET_SPEC],
  ['boltlib::targetspec', TARGET_SPEC],
]);
