export * from './forge-choice.ts';
export { spdxLicenses } from './licenses.ts';
export type * from './model.ts';
export { isModuleName, splitModuleName } from './names.ts';
export * from './store.ts';
export {
  byPreference,
  exactVersion,
  isAboveRange,
  isForgeVersion,
  isVersionRange,
  meetsRange,
  stepBetween,
} from './versions.ts';
export { questionOf } from './wishes.ts';
export { forgeOrigin } from './yaml-lists.ts';
