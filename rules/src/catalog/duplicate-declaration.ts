import { defineRule, type FaultOf } from '@pplint/linter/api';
import { reportFault, via } from './support.ts';

function helpFor({ at, first, chain, wasIncluded, reference }: FaultOf<'duplicate'>): string {
  if (wasIncluded) return 'declare it with parameters before anything includes it, or include it and set them in Hiera';
  if (reference.startsWith('Class[')) return 'include it in both places, and set its parameters in Hiera';
  if (first.at.path === at.path && first.at.start === at.start) {
    return 'this code runs more than once: make the title differ each time, or move the resource to a class';
  }
  return first.chain.join() === chain.join()
    ? 'declare it once'
    : 'declare it in one class, and include that class from both';
}

export default defineRule({
  name: 'duplicate_declaration',
  presets: ['recommended'],
  summary: 'One catalog gets a resource or class twice, by its title, its namevar or an alias.',
  why: 'The catalog does not compile. Classes that never share a node, and branches that exclude each other, may repeat a title.',
  mayBeWrong:
    'A warning may rest on two conditions that never hold together on your nodes, or on an assumption that it names.',
  bad: `class base { package { 'git': } }\nclass deploy { package { 'git': } }\ninclude base, deploy`,
  good: `class base { package { 'git': } }\nclass deploy { include base }\ninclude base, deploy`,
  severity: 'error',
  checkCatalog(context) {
    for (const fault of context.catalog.faults('duplicate')) {
      const { reference, first, sharedName, wasIncluded } = fault;
      reportFault(context, fault, {
        message:
          sharedName === undefined
            ? `${reference} is declared twice`
            : `${reference} and ${first.reference} both go by the name '${sharedName}'`,
        label: 'again here',
        related: [{ at: first.at, message: via(wasIncluded ? 'already included here' : 'first here', first) }],
        help: helpFor(fault),
      });
    }
  },
});
