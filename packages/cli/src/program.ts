// Loading and compiling the code is most of a short run. So the build makes the command line one script, and keeps
// V8's bytecode for it, which Node 20 can use for a script but not for a module. That halves the check of one file
// (docs/performance.md).
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';
import type { main } from './main.ts';

interface Program {
  readonly main: typeof main;
  /** Keeps the bytecode of all that has run so far. */
  saveBytecode(): void;
}

/** Under another version of Node than the one that built it, the script is compiled as usual. */
export function loadProgram(): Program {
  const filename = `${__dirname}/cli.js`;
  const bytecodeFile = `${__dirname}/cli.${process.version}-${process.platform}-${process.arch}.bin`;
  const cachedData = existsSync(bytecodeFile) ? readFileSync(bytecodeFile) : undefined;
  // The build keeps the script in ASCII, which spares decoding it.
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  const module = { exports: {} as Pick<Program, 'main'> };
  script.runInThisContext()(module, require);
  return { main: module.exports.main, saveBytecode: () => writeFileSync(bytecodeFile, script.createCachedData()) };
}
