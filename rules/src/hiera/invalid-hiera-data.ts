import { defineRule, didYouMean } from '@pplint/linter/api';
import { entriesOf, fieldOf, stringOf } from '@pplint/linter/shared-logic';
import { EXAMPLE_CONFIG, layerOf } from './layer.ts';
import { reportRefusedLookups } from './refused-lookups.ts';

const STRATEGIES = ['first', 'unique', 'hash', 'deep', 'default', 'reverse_deep', 'unconstrained_deep'];

export default defineRule({
  name: 'invalid_hiera_data',
  summary:
    'A Hiera data file is no hash, its `lookup_options` are malformed, or a lookup cannot merge or convert its value.',
  why: 'Puppet fails when it reads the file, or when it looks up the key that the options are for.',
  bad: { 'hiera.yaml': EXAMPLE_CONFIG, 'data/common.yaml': 'lookup_options:\n  ntp::servers:\n    merge: uniq\n' },
  good: { 'hiera.yaml': EXAMPLE_CONFIG, 'data/common.yaml': 'lookup_options:\n  ntp::servers:\n    merge: unique\n' },
  severity: 'error',
  files: ['hieraData'],
  checkText(context) {
    const { file, project, settings, report } = context;
    const root = project.data(file.path)?.root;
    const options = entriesOf(root).get('lookup_options');
    const isHash = !root || root.kind === 'map' || root.kind === 'unknown';
    if ((isHash && !options) || project.hiera.sourcesAt(file.path).length === 0) return;
    if (!options) {
      const at = file.lines.rangeOf(file.lines.lineAt(root!.start));
      const help = 'write `key: value`, with a space after the colon';
      return report({
        at,
        message: 'a Hiera data file must be a hash of keys',
        help,
        unproven: settings.puppetVersion === 7,
      });
    }
    if (options.value.kind === 'list') report({ at: options.key, message: 'lookup_options must be a hash of keys' });
    const module = layerOf(context);
    for (const { name, key, value } of entriesOf(options.value).values()) {
      if (module && !name.replace(/^\^/, '').startsWith(`${module.name}::`)) {
        report({
          at: key,
          message: `the lookup_options of module ${module.name} can name only keys that start with ${module.name}::`,
        });
      }
      const merge = fieldOf(fieldOf(value, 'merge'), 'strategy') ?? fieldOf(value, 'merge');
      const strategy = stringOf(merge);
      if (!merge || !strategy || strategy.includes('%{') || STRATEGIES.includes(strategy)) continue;
      const meant = STRATEGIES.find((each) => each.startsWith(strategy)) ?? didYouMean(strategy, STRATEGIES);
      report({
        at: merge,
        message: `there is no merge strategy '${strategy}'`,
        help: meant ? `did you mean ${meant}?` : 'use first, unique, hash or deep',
      });
    }
  },
  checkCatalog: reportRefusedLookups,
});
