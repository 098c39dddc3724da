import { version } from '../../../package.json';
import { print } from './terminal.ts';

export { version };

export function printVersion(): 0 {
  print(`pplint ${version}\n`);
  return 0;
}
