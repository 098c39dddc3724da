import fs from 'node:fs';
import { UserError } from '@pplint/linter';
import { describeSystemError, diskHost } from '@pplint/project';
import { shown } from '../files.ts';

const PUPPET_FILE = /\.(e?pp|erb|e?ya?ml)$|\/(Puppetfile|environment\.conf|metadata\.json)$/;

/**
 * The text that writing the path would replace, or nothing. Throws a UserError if the file is of another kind:
 * `--output-file Puppetfile` is a forgotten value, and must not cost the Puppetfile.
 */
export function earlierText(path: string, kind: string, isOfKind: (text: string) => boolean): string {
  const found = diskHost.kind(path);
  if (found === 'directory') throw new UserError(`cannot write a ${kind} to '${shown(path)}': it is a folder`);
  if (!found) return '';
  let text: string;
  try {
    // Not through the host, since a report may be larger than anything that pplint checks.
    text = fs.readFileSync(path, 'utf8');
  } catch (error) {
    throw new UserError(`cannot write ${shown(path)}: ${describeSystemError(error)}`);
  }
  if (text.trim() === '' ? !PUPPET_FILE.test(path) : isOfKind(text)) return text;
  throw new UserError(`refusing to overwrite ${shown(path)} with a ${kind}: it holds something else`);
}
