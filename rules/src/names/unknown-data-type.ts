import { defineRule } from '@pplint/linter/api';
import { UNSEEN_MODULES } from '../shared/caveats.ts';
import { reportMissingNames } from './missing-names.ts';
import { TYPED_FILES } from './support.ts';

export default defineRule({
  name: 'unknown_data_type',
  presets: ['recommended'],
  summary: 'A capitalised name is no data type, type alias or resource type.',
  why: 'The catalog does not compile. An unquoted word that starts with a capital is a type, not a string.',
  mayBeWrong: UNSEEN_MODULES,
  bad: `class web (Interger $port = 80) { }`,
  good: `class web (Integer $port = 80) { }`,
  severity: 'error',
  files: TYPED_FILES,
  onBrokenCode: true,
  create: (context) =>
    reportMissingNames(context, 'dataType', (reference) => {
      const { analysis, file } = context;
      const written = file.text.slice(reference.start, reference.end);
      const ancestors = analysis.ancestors(file, reference.node);
      // A TypeSet names its own members.
      if (
        reference.within?.type === 'TypeAlias' &&
        ancestors.some(({ type }) => type === 'Hash') &&
        file.text.includes('TypeSet')
      )
        return undefined;
      const signature =
        ancestors.findLast(({ type }) => type === 'Parameter' || type === 'Block')?.type === 'Parameter';
      const isValue = !signature && reference.within?.type !== 'TypeAlias' && !written.includes('::');
      const isWord = isValue && analysis.suggest(reference, reference.within) === undefined;
      return {
        message: `data type '${written}' does not exist`,
        help: isWord ? `if it is a string, quote it: '${written}'` : undefined,
        // A function looks at a parameter's type only when a value needs it.
        unproven: signature && reference.within?.type === 'FunctionDefinition',
      };
    }),
});
