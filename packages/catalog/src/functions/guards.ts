// The functions that stop the compilation because of who calls them, which Puppet runs them, or what is installed.
import type { Frame } from '../body/frame.ts';
import { refuse } from '../body/refusals.ts';
import { readByName } from '../body/variables.ts';
import { ASK } from '../world/operations.ts';
import type { Call } from './call.ts';

type Guard = (frame: Frame, call: Call) => void;

const assertPrivate: Guard = (frame) => {
  const { body } = frame.details;
  if (!body || body.moduleName === '' || frame.scope.isAtTop) return;
  const caller = readByName(frame, 'caller_module_name');
  if (typeof caller === 'object' || caller === body.moduleName) return;
  const message = `'${body.name}' is private to the module ${body.moduleName}`;
  const detail = { kind: 'declaration', message, help: "use the module's public classes" } as const;
  // Only the first to declare a class counts, and that may be code that is not seen.
  const proof = body.signature.kind === 'class' && frame.ask(ASK.isBlind, undefined) ? 'doubtful' : undefined;
  frame.suspect(frame.ask(ASK.placeOfArgument, undefined), detail, frame.path, { proof, isOfCaller: true });
};

/** What is deprecated is no fault until a node uses it. */
function stopsPuppet8(frame: Frame, { name, node }: Call, help: string): void {
  if (!frame.policy.isAlone)
    refuse(frame, 'arguments', node, { message: `${name}() stops Puppet 8`, help, isStrict: true }, []);
}

/** Earlier releases of stdlib let these pass. */
const sinceStdlib9 =
  (help: string): Guard =>
  (frame, call) => {
    const isRecent = frame.analysis.findFunction('stdlib::merge').status === 'found';
    if (isRecent) stopsPuppet8(frame, call, help);
  };

const needsLoop: Guard = (frame, { node }) => {
  // In a function or a template, it ends the loop of the caller.
  if (frame.exits.lambdas > 0 || frame.stack.length > 0 || frame.file.dialect === 'epp' || !frame.details.body) return;
  const help = 'to leave a class or defined type early, use return()';
  refuse(frame, 'arguments', node, { message: 'break() has no loop to end', help }, []);
};

const needsModule: Guard = (frame, { name, node, values: [module] }) => {
  const { project } = frame;
  if (typeof module === 'string' && !project.module(module) && project.findClass(module).status === 'missing')
    refuse(frame, 'arguments', node, `${name}() finds no module '${module}'`, []);
};

const GUARDS = new Map<string, Guard>([
  ['assert_private', assertPrivate],
  ['break', needsLoop],
  [
    'deprecation',
    (frame, call) => {
      if (call.values.length === 2 || call.values[2] === true)
        stopsPuppet8(frame, call, 'stop using what is deprecated; with false as a third argument it only warns');
    },
  ],
  ['get_module_path', needsModule],
  ['load_module_metadata', needsModule],
  ['parsepson', sinceStdlib9('use parsejson()')],
  ['uriescape', sinceStdlib9('it rests on a method that Ruby 3 has dropped')],
  ['validate_legacy', sinceStdlib9('use assert_type(), or give the parameter a data type')],
]);

export const guardNamed = (name: string): Guard | undefined => GUARDS.get(name);
