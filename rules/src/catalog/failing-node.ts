import { defineRule } from '@pplint/linter/api';
import { RESTS_ON_ASSUMPTION } from '../shared/caveats.ts';
import { reportFault } from './support.ts';

const nodeOf = (family: string): Record<string, string> => ({
  'pplint.yaml': 'facts: facts\n',
  'facts/web1.example.com.yaml': `os:\n  family: ${family}\n`,
  'manifests/site.pp': `unless $facts['os']['family'] == 'Debian' {\n  fail('only Debian is supported')\n}\n`,
});

export default defineRule({
  name: 'failing_node',
  presets: ['recommended'],
  summary: 'A node gets to `fail()` with its real facts, or whatever its facts are.',
  why: 'That node gets no catalog. It is an error for the nodes whose facts `--facts`, or `facts` in `pplint.yaml`, gives. For others it is a warning, where a class refuses the values that it is given.',
  mayBeWrong: `The node's facts may have changed since they were saved. ${RESTS_ON_ASSUMPTION}`,
  bad: nodeOf('RedHat'),
  good: nodeOf('Debian'),
  severity: 'error',
  checkCatalog(context) {
    for (const fault of context.catalog.faults('stop')) {
      reportFault(context, fault, {
        message: `the compilation fails with "${fault.message}"`,
        help: 'let the code handle this node, or give the node other classes',
        unproven: context.catalog.entryPoint.factsFile === undefined,
      });
    }
  },
});
