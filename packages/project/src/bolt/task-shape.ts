// A task's metadata, as Puppet's loader and Bolt read it.
import { flag, lenient, list, map, orNull, type Shape, STRING, text } from './shape.ts';

const INPUT_METHOD = lenient(
  orNull(
    text('How the script gets its parameters: as JSON on standard input, in `PT_` variables, or as named arguments.', {
      values: ['stdin', 'environment', 'both', 'powershell'],
    }),
  ),
);
const FILES = list('Files that are sent along, each as `module/folder/path`. A folder ends in `/`.', {
  items: { ...STRING, names: 'boltFile' },
});
const REMOTE = lenient(orNull(flag('It runs on a proxy, and acts on the target from there.')));

const PARAMETER: Shape = {
  kinds: ['map'],
  keys: {
    type: orNull(text('A Puppet data type. If it takes undef, the parameter may be left out.', { names: 'dataType' })),
    description: { doc: 'What the parameter is for.' },
    default: { doc: 'The value where the caller gives none, or undef.' },
    sensitive: lenient(flag('Bolt keeps the value out of its logs.')),
  },
};

const IMPLEMENTATION: Shape = {
  kinds: ['map'],
  required: ['name'],
  keys: {
    name: text('A script in the same folder.', { names: 'implementation' }),
    requirements: orNull(
      list('The features that a target must have, such as `shell`, `powershell` or `puppet-agent`.'),
    ),
    input_method: INPUT_METHOD,
    files: FILES,
    remote: REMOTE,
  },
};

export const TASK: Shape = {
  kinds: ['map', 'null'],
  keys: {
    description: { doc: 'What the task does.' },
    parameters: orNull(map('What the task takes, by name. Without this key it takes anything.', { others: PARAMETER })),
    implementations: list('Scripts, of which a target runs the first whose requirements it meets.', {
      items: IMPLEMENTATION,
    }),
    input_method: INPUT_METHOD,
    files: FILES,
    supports_noop: lenient(flag('The script changes nothing when it is given `_noop`.')),
    private: lenient(flag('It is left out of lists of tasks.')),
    remote: REMOTE,
    puppet_task_version: { doc: 'The version of the task specification, which is 1.' },
    extensions: { doc: 'Settings for other task runners, by their names.' },
    identifiers: { doc: 'Labels for other tools.' },
  },
};
