// The build runs this in the example repository, so that the bytecode covers what a usual run calls.
import { loadProgram } from './program.ts';

async function warmUp(): Promise<void> {
  const { main, saveBytecode } = loadProgram();
  // The second check is answered from the cache that the first one wrote.
  for (const args of [['check'], ['check'], ['format', '--check']]) await main([...args, '--no-config']);
  saveBytecode();
}

void warmUp();
