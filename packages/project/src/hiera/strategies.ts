/** Puppet's merge strategies, each with the type of each option that it takes. Those without a table take any option. */
export const mergeStrategies: ReadonlyMap<string, ReadonlyMap<string, 'string' | 'boolean'> | undefined> = new Map([
  ['first', new Map()],
  ['unique', new Map()],
  ['hash', new Map()],
  [
    'deep',
    new Map([
      ['knockout_prefix', 'string'],
      ['merge_debug', 'boolean'],
      ['merge_hash_arrays', 'boolean'],
      ['sort_merged_arrays', 'boolean'],
    ] as const),
  ],
  ['default', new Map()],
  ['reverse_deep', undefined],
  ['unconstrained_deep', undefined],
]);
