// Reads the command line, runs a command, prints its result and sets the exit code. Git, the network and threads are reached from here.
// It must not know what Puppet code means: it asks the packages below.
import { existsSync } from 'node:fs';
import { UserError } from '@pplint/linter';
import { blindSpotOfGiveUp, takeGiveUps } from '@pplint/project';
import { readArguments } from './arguments.ts';
import { blindSpotNotices } from './check/coverage.ts';
import type { ExitCode } from './command.ts';
import { commands } from './commands/index.ts';
import { commandHelp, generalHelp } from './help.ts';
import { WORKER_MARK } from './pool/messages.ts';
import { print, printError, printNotice } from './terminal.ts';
import { printVersion } from './version.ts';
import { didYouMean } from './wording.ts';

/** A first word that is neither a command nor a path is most likely a mistyped command. */
function refuseMistypedCommand(word: string | undefined): void {
  if (!word || !/^[a-z]+$/i.test(word) || existsSync(word)) return;
  const suggestion = didYouMean(word === 'fmt' ? 'format' : word === 'lint' ? 'check' : word, Object.keys(commands));
  throw new UserError(`'${word}' is neither a command nor a path${suggestion || "; see 'pplint --help'"}`);
}

async function dispatch(args: readonly string[]): Promise<ExitCode> {
  const [first = '', ...rest] = args;
  if (first === WORKER_MARK) return (await import('./pool/worker.ts')).serveAsWorker();
  if (first === 'help') return dispatch([...rest, '--help']);
  if (first === '--version' || first === '-V') return printVersion();
  const isNamed = Object.hasOwn(commands, first);
  if (!isNamed) refuseMistypedCommand(first);
  const name = isNamed ? first : 'check';
  const { default: command } = await commands[name]!.load();
  const { values, operands, switches } = readArguments(isNamed ? rest : args, command);
  const late = isNamed ? undefined : operands.find((word) => Object.hasOwn(commands, word) && !existsSync(word));
  if (late) throw new UserError(`the command comes first: pplint ${late} [OPTIONS]`);
  if (!values.help) return command.run(values, operands, switches);
  print(isNamed ? commandHelp(name, command) : generalHelp(command));
  return 0;
}

export async function main(args: readonly string[]): Promise<ExitCode> {
  try {
    return await dispatch(args);
  } catch (error) {
    if (error instanceof UserError) printError(...error.lines);
    else if (process.env.PPLINT_DEBUG) console.error(error);
    else printError(String(error), 'This is a bug in pplint. Set PPLINT_DEBUG=1 to see where it happened.');
    return 2;
  } finally {
    // A check has told its own.
    blindSpotNotices(takeGiveUps().map(blindSpotOfGiveUp)).forEach(printNotice);
  }
}
