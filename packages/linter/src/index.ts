export * from './finding.ts';
export type * from './rule.ts';
export type * from './settings.ts';
