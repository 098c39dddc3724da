export type * from './host.ts';
export type * from './model.ts';
export { decodeText, describeSystemError, diskHost } from './disk-host.ts';
export { type Cell, type Input, Inputs, type Question } from './inputs.ts';
export { MemoryHost } from './memory-host.ts';
export * from './paths.ts';
