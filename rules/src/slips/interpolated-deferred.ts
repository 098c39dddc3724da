import { defineRule, type Expression, optionsOf, type RuleContext } from '@pplint/linter/api';
import { CODE_FILES } from '../names/support.ts';
import { isMessage, valuesOf } from './support.ts';

function isDeferred({ analysis, file }: RuleContext, node: Expression): boolean {
  const isNew = node.type === 'MethodCall' && node.name.value === 'new';
  const maker = node.type === 'Call' ? node.callee : isNew ? node.receiver : undefined;
  if (maker?.type === 'TypeName') return maker.value === 'Deferred';
  const options = optionsOf(analysis.typeOf(file, node)).filter(({ kind }) => kind !== 'undef');
  return options.length > 0 && options.every((type) => type.kind === 'opaque' && type.name === 'Deferred');
}

export default defineRule({
  name: 'interpolated_deferred',
  presets: ['recommended'],
  category: 'fault',
  summary: 'A Deferred value is interpolated into a string.',
  why: "The text is made on the server, before the agent makes the call. So it gets the call's description, `Deferred({'name' => …})`, in place of its result.",
  mayBeWrong: 'The text may be only for people to read.',
  bad: `$token = Deferred('vault_lookup::lookup', ['app/token'])\nfile { '/etc/token': content => "token=\${token}" }`,
  good: `$token = Deferred('vault_lookup::lookup', ['app/token'])\nfile { '/etc/token': content => Deferred('sprintf', ['token=%s', $token]) }`,
  files: CODE_FILES,
  create(context) {
    const { file, report } = context;
    if (!file.text.includes('Deferred')) return;
    return {
      Interpolation(node, ancestors) {
        if (isMessage(ancestors) || !valuesOf(context, node.expression).every((it) => isDeferred(context, it))) return;
        report({
          at: node,
          message: 'a Deferred is put into text as its description, not as its result',
          help: "defer the whole text: Deferred('sprintf', ['token=%s', $token])",
        });
      },
    };
  },
});
