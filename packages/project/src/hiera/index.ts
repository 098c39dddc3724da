// For the packages that look keys up over values of their own.
export { baseTypeOf, SCALAR_CONVERSIONS, scalarText } from './conversions.ts';
export type { HieraDomain, KnownShape, Logic, Primitive, Scalar, Shape } from './domain.ts';
export { type KeySearch, Lookup } from './lookup.ts';
export type { HieraFault } from './reading.ts';
