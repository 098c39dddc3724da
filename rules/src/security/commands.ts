import type { Expression, Visitor } from '@pplint/linter/api';
import { attributeOf, resourceTypeOf } from '../shared/resources.ts';

/** Visits each command line of each `exec`. A `command` that is an array goes to no shell. */
export function onCommand(visit: (command: Expression) => void): Visitor {
  return {
    Resource(node) {
      if (resourceTypeOf(node) !== 'exec') return;
      for (const body of node.bodies) {
        const command = attributeOf(body, 'command')?.value ?? (attributeOf(body, '*') ? undefined : body.title);
        if (command && command.type !== 'Array') visit(command);
        for (const name of ['onlyif', 'unless', 'refresh']) {
          const value = attributeOf(body, name)?.value;
          if (value) (value.type === 'Array' ? value.elements : [value]).forEach((line) => visit(line));
        }
      }
    },
  };
}
