// Loading and compiling the code is most of a short run. So the build makes the command line one script, and keeps
// V8's bytecode for it, which Node 20 can use for a script but not for a module.
import type { main } from './main.ts';

// An import of node:fs would load all of Node's streams.
const fs = process.getBuiltinModule('node:fs');
const { createRequire } = process.getBuiltinModule('node:module');
const { Script } = process.getBuiltinModule('node:vm');

interface Program {
  readonly main: typeof main;
  /** Keeps the bytecode of all that has run so far. */
  saveBytecode(): void;
}

/** Under another version of Node than the one that built it, the script is compiled as usual. */
export function loadProgram(): Program {
  const filename = `${import.meta.dirname}/cli.js`;
  const bytecodeFile = `${import.meta.dirname}/cli.${process.version}-${process.platform}-${process.arch}.bin`;
  const cachedData = fs.existsSync(bytecodeFile) ? fs.readFileSync(bytecodeFile) : undefined;
  // The build keeps the script in ASCII, which spares decoding it.
  const script = new Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
  const module = { exports: {} as Pick<Program, 'main'> };
  script.runInThisContext()(module, createRequire(filename));
  return { main: module.exports.main, saveBytecode: () => fs.writeFileSync(bytecodeFile, script.createCachedData()) };
}
