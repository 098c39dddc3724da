import { defineRule, type Node, type Project } from '@pplint/linter/api';
import { onParameter, typeNameOf } from '../shared/definitions.ts';

const ACCEPT_UNDEF: ReadonlySet<string> = new Set(['Optional', 'Undef', 'Any', 'Data', 'RichData']);

/** A type alias may accept it, so only a built-in type is known not to. */
function refusesUndef(project: Project, type: Node): boolean {
  const name = typeNameOf(type);
  if (!name || ACCEPT_UNDEF.has(name)) return false;
  if (name === 'Variant' && type.type === 'Access') return type.keys.every((member) => refusesUndef(project, member));
  return !name.includes('::') && project.builtins().dataTypes.has(name.toLowerCase());
}

export default defineRule({
  name: 'params_not_optional_with_undef',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-params_not_optional_with_undef-check' },
  summary: 'A parameter defaults to `undef`, which its type does not allow.',
  why: 'It looks optional, but leaving it out fails.',
  mayBeWrong: 'Hiera may always give a value, with `undef` only there to allow a default.',
  bad: `class ntp (String $keyfile = undef) {}`,
  good: `class ntp (Optional[String] $keyfile = undef) {}`,
  create: ({ project, report }) =>
    onParameter(({ dataType, variable, defaultValue }) => {
      if (!dataType || defaultValue?.type !== 'Undef' || !refusesUndef(project, dataType)) return;
      report({
        at: variable,
        message: `parameter $${variable.name} defaults to undef but is not Optional`,
        help: 'wrap its type in Optional[…], or remove the default',
      });
    }),
});
