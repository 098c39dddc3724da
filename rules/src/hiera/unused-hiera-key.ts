import { defineRule } from '@pplint/linter/api';
import { entriesToCheck, hasParameter, meaningOf } from './keys.ts';
import { EXAMPLE_CONFIG, layerOf } from './layer.ts';

const SITE = {
  'hiera.yaml': EXAMPLE_CONFIG,
  'modules/ntp/manifests/init.pp': "class ntp { notice(lookup('ntp::client::pool')) }\n",
};

export default defineRule({
  name: 'unused_hiera_key',
  presets: ['recommended'],
  category: 'fault',
  summary: 'Nothing reads a Hiera key.',
  why: 'Whoever changes the value expects an effect, and gets none. The rule is silent where a module that is not installed, or a lookup whose key is built at run time, could read the key.',
  mayBeWrong: 'Another tool, or code in another repository, may read the key.',
  bad: { ...SITE, 'data/common.yaml': 'ntp::daemon::pool: time.example.com\n' },
  good: { ...SITE, 'data/common.yaml': 'ntp::client::pool: time.example.com\n' },
  files: ['hieraData'],
  checkText(context) {
    const { analysis, project, report } = context;
    const module = layerOf(context);
    for (const entry of entriesToCheck(context)) {
      const { name, key: at } = entry;
      const meaning = meaningOf(context, entry);
      if (module && meaning.kind !== 'fine' && !name.startsWith(`${module.name}::`)) {
        report({
          at,
          message: `Puppet ignores '${name}', since the data of module ${module.name} can set only keys that start with ${module.name}::`,
        });
        continue;
      }
      if (meaning.kind === 'fine' || meaning.kind === 'notAParameter') continue;
      if (meaning.kind === 'free' && project.whyIncomplete()) continue;
      if ((meaning.kind === 'free' && analysis.hasOpaqueLookup()) || analysis.mayLookUp(name)) continue;
      let help = 'remove it, or check its spelling';
      if (meaning.kind === 'ofDefine')
        help = `${meaning.owner} is a defined type, and Hiera supplies parameters only to classes`;
      if (meaning.kind === 'ofNoClass') {
        const near = analysis.suggest({ kind: 'class', name: meaning.owner });
        const meant = near && hasParameter(project, near, meaning.parameter) ? near : undefined;
        help = `there is no class ${meaning.owner}${meant ? `; did you mean ${meant}::${meaning.parameter}?` : ''}`;
      }
      report({ at, message: `nothing reads the Hiera key '${name}'`, help });
    }
  },
});
