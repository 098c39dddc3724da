// What a file's secrets mean for a redacted text, so that the text outlives the file's other edits.
import { digestOf, fileAt, FileQuery, type Project } from '@pplint/project';
import { candidatesOf } from './in-file.ts';
import type { Secret } from './model.ts';
import { occurrencesIn } from './search.ts';

/** The secrets of one file that the redactor of a catalog looks for. */
function soughtIn(project: Project, path: string): readonly Secret[] {
  const { all, evident } = candidatesOf(project, fileAt(project, { path })!);
  return /\.e?pp$/.test(path) ? evident : all;
}

const fingerprintOf = (secrets: readonly Secret[]): string | false =>
  secrets.length > 0 && digestOf(JSON.stringify(secrets.map(({ text, key, onlyIf }) => [text, key, !onlyIf])));

/** All that may be a secret in a file. */
export const SECRETS = new FileQuery({
  name: 'secrets',
  about: (_subject, project) => (_text, path) => fingerprintOf(soughtIn(project, path)),
});

/** Which of a file's secrets occur in the query's subject, a text that is to be shown. */
export const QUOTED_SECRETS = new FileQuery({
  name: 'quoted secrets',
  about: (subject, project) => (_text, path) =>
    fingerprintOf(occurrencesIn(subject, [soughtIn(project, path)]).map(([, { secret }]) => secret)),
});
