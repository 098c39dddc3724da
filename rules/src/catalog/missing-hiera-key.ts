import { defineRule, perObject, type Project, Spellings } from '@pplint/linter/api';
import { didYouMeanHelp, reportFault } from './support.ts';

const hieraWith = (common: string): Record<string, string> => ({
  'hiera.yaml': "version: 5\nhierarchy:\n  - { name: Common, path: 'common.yaml' }\n",
  'data/common.yaml': common,
  'manifests/site.pp': `notice(lookup('relay_host'))`,
});

const keysOf = perObject(({ hiera, inputs }: Project) =>
  inputs.lazy(() => new Spellings(hiera.sources().flatMap(({ path }) => [...(hiera.entries(path)?.keys() ?? [])]))),
);

export default defineRule({
  name: 'missing_hiera_key',
  presets: ['recommended'],
  summary: 'A lookup has no default, and no Hiera layer of the node has its key.',
  why: 'The catalog does not compile. A backend or data directory that cannot be read may hold any key, so then nothing is reported.',
  mayBeWrong: 'The server may have data that the repository gives no sign of.',
  bad: hieraWith('domain: example.com\n'),
  good: hieraWith('relay_host: smtp.example.com\n'),
  severity: 'error',
  checkCatalog(context) {
    const { hiera } = context.project;
    for (const fault of context.catalog.faults('missingKey')) {
      const { name } = fault;
      const elsewhere = hiera.layers(name).find((layer) => layer.kind === 'entry');
      const { start = 0, end = 0 } = elsewhere?.entry.key ?? {};
      reportFault(context, fault, {
        message: `Hiera has no '${name}'`,
        related: elsewhere && [
          { at: { path: elsewhere.source.path, start, end }, message: 'set here, for other nodes' },
        ],
        help:
          (!elsewhere && didYouMeanHelp(keysOf(context.project)().nearest(name))) ||
          'set it in Hiera, or give the lookup a default',
      });
    }
  },
});
