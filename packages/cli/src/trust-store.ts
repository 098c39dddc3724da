import { homedir } from 'node:os';
import { diskHost, toAbsolute } from '@pplint/project';
import type { TrustStore } from '@pplint/server';
import { writeFile } from './write/write.ts';

function storePath(): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  // From the home folder, so that a relative setting does not lead into the repository where the server starts.
  return toAbsolute('pplint/trust.json', toAbsolute(XDG_STATE_HOME || LOCALAPPDATA || '.local/state', homedir()));
}

/** A damaged file holds no answer, so the user is asked again. */
function answers(): Record<string, unknown> {
  const text = diskHost.read(storePath());
  try {
    return typeof text === 'string' ? { ...JSON.parse(text) } : {};
  } catch {
    return {};
  }
}

/** By real path, so that a link which comes to lead elsewhere takes no trust along. */
export const trustStore: TrustStore = {
  answerFor(directory) {
    const answer = answers()[diskHost.realPath(directory)];
    return typeof answer === 'boolean' ? answer : undefined;
  },
  remember(directory, isTrusted) {
    const all = { ...answers(), [diskHost.realPath(directory)]: isTrusted };
    return writeFile(storePath(), `${JSON.stringify(all, undefined, 2)}\n`);
  },
};
