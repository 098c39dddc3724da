import { fileAt, FileQuery } from '@pplint/project';
import { candidatesOf } from './in-file.ts';
import { occurrencesIn } from './search.ts';

/** Whether something in a file that may be a secret occurs in the subject. */
export const HAS_SECRET_IN = new FileQuery({
  name: 'has secret in',
  about: (subject, project) => (_text, path) => {
    const { all, evident } = candidatesOf(project, fileAt(project, { path })!);
    return !occurrencesIn(subject, [/\.e?pp$/.test(path) ? evident : all]).next().done;
  },
});
