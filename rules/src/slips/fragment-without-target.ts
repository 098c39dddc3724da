import { defineRule } from '@pplint/linter/api';
import { reportFault, via } from '../catalog/support.ts';

export default defineRule({
  name: 'fragment_without_target',
  presets: ['recommended'],
  category: 'fault',
  summary: 'The `target` of a `concat::fragment` is no `concat` of the catalog.',
  why: 'The fragment is written nowhere, and only the agent warns of it.',
  mayBeWrong: 'The fragment may be meant for the nodes that have the file, and be left over on the others.',
  bad: `concat { '/etc/motd': }\nconcat::fragment { 'welcome': target => '/etc/mtod', content => 'Welcome' }`,
  good: `concat { '/etc/motd': }\nconcat::fragment { 'welcome': target => '/etc/motd', content => 'Welcome' }`,
  checkCatalog(context) {
    for (const fault of context.catalog.faults('strayFragment')) {
      const { target, similar } = fault;
      reportFault(context, fault, {
        message: `no concat has the title or path '${target}'`,
        help: similar ? `did you mean ${similar.reference}?` : 'declare it, or include the class that does',
        related: similar && [{ at: similar.at, message: via('declared here', similar) }],
      });
    }
  },
});
