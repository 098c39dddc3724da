import {
  type Analysis,
  type CatalogContext,
  type CatalogResource,
  defineRule,
  isSecretName,
  optionsOf,
  perObject,
  type ResourceBody,
  type SourceFile,
  walk,
} from '@pplint/linter/api';
import { forWhom, via } from '../catalog/support.ts';
import { resourceTypeOf } from '../shared/resources.ts';
import { type Quote, type UnescapedParameter, unescapedParameters } from './command-parameters.ts';
import { commandsOf, onCommand } from './commands.ts';

const HELP = 'pass the command as an array, or use stdlib::shell_escape()';

/** What a shell does not take for text, under each kind of quote. A wildcard is as a rule meant, and `\` is Windows's. */
const SPECIAL: Readonly<Record<Quote, RegExp>> = { '': /[\s;&|<>()'"`$]/, '"': /["`$]/, "'": /'/ };
/** Options, and text that is already quoted, were written for a shell. */
const WRITTEN_FOR_SHELL = /^\s*(?:-|(['"]).*\1\s*$)/s;

/** Numbers, booleans, enums and patterns cannot hold just anything. */
function isFreeText(analysis: Analysis, { dataType }: UnescapedParameter): boolean {
  return !dataType || optionsOf(analysis.resolveType(dataType)).some(({ kind }) => kind === 'string' || kind === 'any');
}

const execBodiesOf = perObject((file: SourceFile) => {
  const bodies: ResourceBody[] = [];
  walk(file.tree, (node) => {
    if (node.type === 'Resource' && resourceTypeOf(node) === 'exec') bodies.push(...node.bodies);
  });
  return bodies;
});

/** Why the value that this declaration gives the parameter does not belong in a command, if it does not. */
function dangerOf(analysis: Analysis, parameter: UnescapedParameter, declaration: CatalogResource): string | undefined {
  const { name, quote } = parameter;
  const given = declaration.attributes.get(name);
  const isTitle = !given && (name === 'title' || name === 'name');
  const value = isTitle && declaration.titleKnown ? declaration.title : given?.value;
  // Tokens and keys are made by programs, of harmless characters.
  const isPassword = isSecretName(name) && /pass|pw/i.test(name);
  if (given && value === undefined && isPassword && isFreeText(analysis, parameter))
    return 'is a password, which can hold any character';
  if (typeof value !== 'string' || (quote === '' && WRITTEN_FOR_SHELL.test(value))) return undefined;
  const unescaped = quote === "'" ? value : value.replaceAll(/\\./gs, '');
  const special = SPECIAL[quote].exec(unescaped)?.[0];
  return special && (/\s/.test(special) ? 'has a space' : 'has a character that is special to the shell');
}

function checkExec({ analysis, catalog, project, report }: CatalogContext, exec: CatalogResource): void {
  const { at, container } = exec;
  const file = project.source(at.path);
  const body = file && execBodiesOf(file).find(({ start, end }) => start <= at.start && at.start < end);
  if (!body || !container) return;
  for (const command of commandsOf(body)) {
    for (const parameter of unescapedParameters(analysis, file, command)) {
      const danger = dangerOf(analysis, parameter, container);
      if (!danger) continue;
      report({
        at: { path: at.path, start: command.start, end: command.end },
        message: `this command takes $${parameter.name} unescaped, and it ${danger},${forWhom(catalog.entryPoint)}`,
        label: via('', exec) || undefined,
        related: [{ at: container.attributes.get(parameter.name)?.at ?? container.at, message: 'its value' }],
        involves: catalog.hieraFiles,
        help: HELP,
      });
    }
  }
}

const declared = `\napp::user { 'jane': full_name => 'Jane Doe' }`;

export default defineRule({
  name: 'unescaped_exec_parameter',
  presets: ['security'],
  summary: 'A parameter goes into the command of an `exec` unescaped, and its value may mean something to the shell.',
  why: 'A space breaks the command, and a quote or a semicolon runs another one, usually as root. In a control repo it goes by the values that the site gives, and takes a password that it cannot see to hold anything. In a module on its own, any parameter that takes free text counts.',
  mayBeWrong: 'The value may be meant as several words, and a password may be known to hold only letters and digits.',
  category: 'fault',
  bad: `define app::user (String $full_name) {\n  exec { "add \${title}": command => "/usr/bin/app adduser \${full_name}" }\n}${declared}`,
  good: `define app::user (String $full_name) {\n  exec { "add \${title}": command => ['/usr/bin/app', 'adduser', $full_name] }\n}${declared}`,
  create({ analysis, file, project, report }) {
    if (project.kind !== 'module') return;
    return onCommand((command) => {
      const parameters = unescapedParameters(analysis, file, command).filter((it) => isFreeText(analysis, it));
      const names = new Set(parameters.map(({ name }) => `$${name}`));
      if (names.size === 0) return;
      report({
        at: command,
        message: `this command takes ${[...names].join(', ')} unescaped`,
        help: `${HELP}, or narrow the type to a Pattern or Enum`,
      });
    });
  },
  checkCatalog(context) {
    if (context.project.kind === 'module') return;
    for (const exec of context.catalog.resourcesOf('exec')) checkExec(context, exec);
  },
});
