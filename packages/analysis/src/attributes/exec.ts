// What `exec` checks.
import { quote } from '@pplint/grammar/quoting';
import type { AttributeFault, ResourceValues } from '../model.ts';
import { textOf } from '../types/core.ts';
import { isAbsolute, needsAbsolute, startOf, whereNot } from './paths.ts';
import { elementsOf, isUnset, namevar, type TypeRules, unwrapped, type Wanted } from './wanted.ts';

function* checkCommands(resource: ResourceValues): Generator<AttributeFault> {
  const { attributes, platform } = resource;
  const provider = textOf(attributes.get('provider'));
  if (!isUnset(resource, 'path')) return;
  if (provider !== 'posix' && provider !== 'windows' && !isUnset(resource, 'provider')) return;
  const checks = ['onlyif', 'unless'].flatMap((name) =>
    elementsOf(attributes.get(name)).map((command) => [name, command] as const),
  );
  const refresh = ['refresh', attributes.get('refresh')] as const;
  for (const [attribute, command] of [namevar(resource, 'command'), ...checks, refresh]) {
    const program = startOf(elementsOf(unwrapped(command))[0])?.replace(/^["']/, '');
    if (program === undefined || isAbsolute(program.split(' ', 1)[0]!, platform)) continue;
    const name = command!.kind === 'sensitive' ? '' : ` ${quote(program.trimStart().split(/[\s"']/, 1)[0]!)}`;
    const message = `the command${name} is not an absolute path${whereNot(program.slice(0, 3), platform)}, and the exec has no path`;
    yield { attribute, message, help: "give the command in full, or add a 'path' attribute" };
    return;
  }
}

const COMMAND: Wanted = { is: 'a command', text: true, array: 'any' };
const TEST: Wanted = { ...COMMAND, help: "it is run on the node: to decide by a value, put the exec in an 'if'" };
const isNotNegative = (value: number): boolean => value >= 0;

export const exec: TypeRules = {
  values: {
    command: COMMAND,
    onlyif: TEST,
    unless: TEST,
    refresh: { ...COMMAND, help: "to run it only on a refresh, write 'refreshonly => true'" },
    path: { is: 'a String or an Array', text: true, array: 'any' },
    environment: { is: "'NAME=value', or an Array of those", text: true, array: 'each' },
    umask: { is: "octal digits in quotes, such as '022'", text: /^0?[0-7]{1,4}$/m },
    timeout: {
      is: 'a number of seconds',
      text: /^\s*[-+]?[\d_]*\.?\d+(?:e[-+]?\d+)?\s*$/i,
      integer: true,
      float: true,
      array: 'any',
    },
    tries: { is: 'a number from 1', text: /^0*[1-9]\d*$/m, integer: (it) => it > 0, float: true },
    try_sleep: { is: 'a number of seconds', text: /^[\d.]+$/m, integer: isNotNegative, float: isNotNegative },
  },
  reads: ['command', 'name', 'environment', 'creates', 'cwd', 'provider', 'path', 'onlyif', 'unless', 'refresh'],
  *check(resource) {
    const { attributes } = resource;
    for (const item of elementsOf(attributes.get('environment'))) {
      const setting = textOf(item);
      if (setting !== undefined && !/\w=/.test(setting)) {
        yield { attribute: 'environment', message: `an exec's environment takes 'NAME=value', not ${quote(setting)}` };
      } else if (item !== attributes.get('environment') && (item.kind === 'sensitive' || item.kind === 'tuple')) {
        const message = `an item of an exec's environment cannot be ${item.kind === 'tuple' ? 'an Array' : 'Sensitive'}`;
        const help = item.kind === 'tuple' ? "join the lists with '+'" : 'make the whole Array Sensitive';
        yield { attribute: 'environment', message, help };
      }
    }
    for (const path of elementsOf(attributes.get('creates')))
      yield* needsAbsolute(resource, 'creates', path, 'the path that an exec creates');
    yield* needsAbsolute(resource, 'cwd', attributes.get('cwd'), "the path of an exec's cwd");
    yield* checkCommands(resource);
  },
};
