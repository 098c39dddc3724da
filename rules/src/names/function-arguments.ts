import { argumentsOf, defineRule } from '@pplint/linter/api';
import { reportRefusedRuns } from '../bolt/arguments.ts';
import { reportRefusals } from '../catalog/support.ts';
import { RESTS_ON_ASSUMPTION } from '../shared/caveats.ts';
import { CALLING_FILES, literalReferences, reportIfReached } from './support.ts';

export default defineRule({
  name: 'function_arguments',
  presets: ['recommended'],
  summary:
    'A function is called with a wrong number or type of arguments, without the block that it needs, or with a value that it refuses.',
  why: 'The catalog does not compile.',
  mayBeWrong: `The server may have another version of the function's module. ${RESTS_ON_ASSUMPTION}`,
  bad: `$list = join('a', ',')`,
  good: `$list = join(['a'], ',')`,
  severity: 'error',
  files: CALLING_FILES,
  onBrokenCode: true,
  create(context) {
    const { analysis, file } = context;
    reportRefusedRuns(context);
    for (const reference of literalReferences(context, 'function')) {
      const { name, site, use } = reference;
      if (use !== 'call' || (site.type !== 'Call' && site.type !== 'MethodCall')) continue;
      const found = analysis.findFunction(name);
      const values = argumentsOf(site);
      if (found.status !== 'found' || values.some((value) => value.type === 'Unary' && value.operator === '*'))
        continue;
      const { location } = found.value;
      const known = values.map((value) => analysis.typeOf(file, value));
      const fault = analysis.checkCall(found.value, known, site.lambda);
      if (!fault) continue;
      reportIfReached(context, site, {
        at: values[fault.argument ?? -1] ?? reference,
        message: fault.message,
        help: fault.help,
        related: location && [{ at: location, message: 'defined here' }],
      });
    }
  },
  checkCatalog: (context) => reportRefusals(context, 'arguments'),
});
