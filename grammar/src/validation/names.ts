import type { Assignment, Expression, Parameter, ParameterList, Variable } from '../ast.ts';
import { excerpt, type Problems } from '../problems.ts';
import { focusOf } from './places.ts';

const VARIABLE = /^(?:(?:::)?(?:[a-z]\w*::)*[a-z_]\w*|0|[1-9]\d*)$/;
const LOCAL_NAME = /^[a-z_]\w*$/;

export function checkVariable(variable: Variable, problems: Problems): void {
  const { name } = variable;
  if (VARIABLE.test(name)) return;
  const shown = `'$${excerpt(name)}'`;
  if (name === '') problems.flag(variable, 'invalid_variable_name', "a variable's name must follow '$'");
  else if (name.includes('-')) {
    problems.flag(variable, 'hyphen_in_variable', `the variable ${shown} may not have a hyphen in its name`, {
      help: "use '_'; to subtract, put spaces around '-'",
    });
  } else if (/(?:^|::)[A-Z]/.test(name)) {
    problems.flag(variable, 'capital_in_variable', `the variable ${shown} may not start with a capital`, {
      help: "start it with a lowercase letter; for a literal '$' in double quotes, write '\\$'",
    });
  } else {
    problems.flag(variable, 'invalid_variable_name', `${shown} is not a valid name for a variable`, {
      help: "start each part with a lowercase letter; for a literal '$' in double quotes, write '\\$'",
    });
  }
}

export function checkAssignment({ left, operator, operatorRange }: Assignment, problems: Problems): void {
  if (operator === '=') return checkTarget(left, problems);
  problems.flag(operatorRange, 'append_operator', `'${operator}' was removed in Puppet 4`, {
    help: `assign to a new variable: $new = $old ${operator[0]} …`,
  });
}

function checkTarget(target: Expression, problems: Problems): void {
  if (target.type === 'Variable' && LOCAL_NAME.test(target.name)) return;
  const reject = (message: string, help: string): void =>
    problems.flag(focusOf(target), 'invalid_assignment', message, { help });
  if (target.type === 'Array') for (const element of target.elements) checkTarget(element, problems);
  else if (target.type === 'Access') {
    reject(
      'an element of an array or hash cannot be assigned',
      "build a new value with '+', and assign it to a new variable",
    );
  } else if (target.type === 'Name') {
    reject(`the word '${excerpt(target.value)}' cannot be assigned`, `a variable starts with '$'`);
  } else if (target.type !== 'Variable') reject('only a variable can be assigned', "to compare, write '=='");
  else if (/^\d+$/.test(target.name)) {
    reject(
      `'$${excerpt(target.name)}' holds a part of a regex match, and cannot be assigned`,
      'start the name with a letter',
    );
  } else if (target.name.includes('::')) {
    reject(`'$${excerpt(target.name)}' cannot be assigned by its qualified name`, "leave out the scope and '::'");
  }
}

/** Whose parameters they are. */
export type Owner = 'class' | 'defined type' | 'function' | 'plan' | 'lambda' | 'template';

/** What is wrong with one parameter by itself: a code, the fault and the help. */
function parameterFault(
  { variable: { name }, rest }: Parameter,
  owner: Owner,
  isLast: boolean,
): [string, string, string] | undefined {
  const isDeclared = owner === 'class' || owner === 'defined type';
  if (!LOCAL_NAME.test(name) && (/^\d+$/.test(name) || (name.includes('::') && VARIABLE.test(name)))) {
    return ['invalid_parameter_name', 'has an invalid name', "start with a lowercase letter, and use no '::'"];
  }
  if (isDeclared && (name === 'name' || name === 'title')) {
    return ['reserved_parameter', `is built into every ${owner}`, 'remove or rename it'];
  }
  if (rest && (isDeclared || owner === 'template')) {
    return ['invalid_rest_parameter', `cannot take '*' in a ${owner}`, 'pass an array'];
  }
  if (rest && owner === 'lambda' && !isLast) {
    return ['invalid_rest_parameter', 'takes the remaining arguments, so it must be last', 'move it to the end'];
  }
  return undefined;
}

export function checkParameters({ items }: ParameterList, owner: Owner, problems: Problems): void {
  const seen = new Map<string, Variable>();
  for (let index = 0; index < items.length; index++) {
    const { variable } = items[index]!;
    const { name } = variable;
    const found = parameterFault(items[index]!, owner, index === items.length - 1);
    if (found) {
      const [code, fault, help] = found;
      problems.flag(variable, code, `the parameter '$${excerpt(name)}' ${fault}`, { help });
    }
    const first = seen.get(name);
    if (!first) seen.set(name, variable);
    else if (owner !== 'lambda') {
      problems.flag(variable, 'duplicate_parameter', `the parameter '$${excerpt(name)}' is declared twice`, {
        related: [{ start: first.start, end: first.end, message: 'first here' }],
      });
    }
  }
}
