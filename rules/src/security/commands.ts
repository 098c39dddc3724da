import type { Expression, ResourceBody, Visitor } from '@pplint/linter/api';
import { attributeOf, resourceTypeOf } from '../shared/resources.ts';

/** The command lines of one `exec`. A `command` that is an array goes to no shell. */
export function commandsOf(body: ResourceBody): Expression[] {
  const command = attributeOf(body, 'command')?.value ?? (attributeOf(body, '*') ? undefined : body.title);
  const checks = ['onlyif', 'unless', 'refresh'].flatMap((name) => {
    const value = attributeOf(body, name)?.value;
    return value?.type === 'Array' ? value.elements : (value ?? []);
  });
  return command && command.type !== 'Array' ? [command, ...checks] : checks;
}

/** Visits each command line of each `exec`. */
export function onCommand(visit: (command: Expression) => void): Visitor {
  return {
    Resource(node) {
      if (resourceTypeOf(node) === 'exec') for (const command of node.bodies.flatMap(commandsOf)) visit(command);
    },
  };
}
