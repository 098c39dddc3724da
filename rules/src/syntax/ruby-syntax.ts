import {
  defineRule,
  type Report,
  ruby3SyntaxIn,
  rubySyntaxError,
  type TextContext,
  usesThatLoad,
} from '@pplint/linter/api';
import { tooDeep } from './erb-syntax.ts';

const NOUNS = { function: 'function', resourceType: 'resource type', dataType: 'data type' };

/** What follows from a file that cannot be loaded. */
function consequenceOf({ analysis, file, project }: TextContext): Omit<Report, 'at' | 'message'> {
  const uses = usesThatLoad(project, file.path);
  const configs = [undefined, ...project.modules()].flatMap((module) => project.hiera.config(module) ?? []);
  for (const { kind, name } of uses) {
    if (kind === 'fact') continue;
    const help = `Puppet loads this file for the ${NOUNS[kind]} ${name}, and then fails`;
    const isBackend =
      kind === 'function' && configs.some(({ levels }) => levels.some(({ backend }) => backend === name));
    if (isBackend) return { help };
    const use = analysis.findReferences({ kind, name }).find(({ reference }) => !reference.computed);
    if (!use) continue;
    const { start, end } = use.reference;
    return { help, related: [{ at: { path: use.file.path, start, end }, message: 'used here' }] };
  }
  const isFact = uses.some(({ kind }) => kind === 'fact');
  const help = isFact
    ? 'Facter logs the error and goes on, without these facts'
    : 'whatever loads this file fails, but no code here is seen to';
  return { help, unproven: true };
}

/** Some systems run Puppet 7 on a newer Ruby. */
function reportRuby3Syntax({ file, report }: TextContext): void {
  const found = ruby3SyntaxIn(file.text);
  if (!found) return;
  const message = `${found.message} needs Ruby 3, and the packages of Puppet 7 come with Ruby 2`;
  report({ at: { start: found.start, end: found.end }, message, unproven: true });
}

export default defineRule({
  name: 'ruby_syntax',
  presets: ['recommended', 'upgrade'],
  summary: 'Ruby cannot parse a file in a module’s `lib`, such as a function, a fact, a type or a provider.',
  why: 'It is an error where code uses the function or type for which Puppet loads the file. It is a warning for a fact, which Facter only skips, and for a file that nothing is seen to load.',
  mayBeWrong: 'The parser follows current Ruby, and a file may be meant for a much older one.',
  bad: { 'modules/site/lib/facter/rack.rb': `Facter.add(:rack) do\n  setcode { 'r1' }\n` },
  good: { 'modules/site/lib/facter/rack.rb': `Facter.add(:rack) do\n  setcode { 'r1' }\nend\n` },
  severity: 'error',
  files: ['ruby'],
  checkText(context) {
    const error = rubySyntaxError(context.file.text);
    if (error === 'unknown') context.couldNotCheck(tooDeep(context));
    else if (error) {
      const { start, end, message } = error;
      context.report({
        at: { start, end },
        message: `Ruby cannot parse the file: ${message}`,
        ...consequenceOf(context),
      });
    } else if (context.settings.puppetVersion === 7) reportRuby3Syntax(context);
  },
});
