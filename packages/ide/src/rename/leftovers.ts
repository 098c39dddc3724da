import type { Location, TextFile } from '@pplint/project';
import { type Code, overlaps, sourceAt } from '../code.ts';
import { filesMentioning, hieraFiles, manifests, templates, wordPattern } from '../files.ts';
import { type Doubt, refuseBrokenFiles } from './renaming.ts';

/** As in `scope['web::port']` and `scope.call_function('web', …)`. */
const ERB_SCOPE = /(?:scope\[|lookupvar\(|call_function\()\s*['"](?:::)?$/;

/** The name in strings, ERB and data, where the edits do not reach it. */
export function leftovers(code: Code, name: string, edits: readonly Location[]): Doubt[] {
  const { project } = code;
  const everything = [...manifests(project), ...templates(project), ...hieraFiles(project)];
  const files = filesMentioning(
    project,
    everything.filter((path) => !project.isThirdParty(path)),
    name,
  );
  refuseBrokenFiles(
    code,
    [...files, ...filesMentioning(project, project.bolt.paths(), name)].map(({ path }) => path),
  );
  return files.flatMap((file) => {
    const edited = edits.filter(({ path }) => path === file.path);
    const source = sourceAt(code, file.path);
    const strings = source?.tokens.filter(({ kind }) => kind === 'string' || kind === 'heredocBody');
    const reason = source ? 'a string' : project.fileKind(file.path) === 'hieraData' ? 'Hiera data' : 'an ERB template';
    // A plain word such as `web` is everywhere.
    const isTelling = ({ start }: Location): boolean =>
      name.includes('::') || ERB_SCOPE.test(file.text.slice(Math.max(0, start - 30), start));
    return [...file.text.matchAll(wordPattern(name, 'gi'))]
      .map(({ index }) => ({ path: file.path, start: index, end: index + name.length, reason }))
      .filter((mention) => isTelling(mention) && !edited.some((edit) => overlaps(edit, mention)))
      .filter((mention) => strings?.some((token) => overlaps(token, mention)) ?? !isComment(file, mention))
      .filter((mention) => !isPartOfOtherName(code, file, mention));
  });
}

/** `a::b::c` mentions `a::b` only if it is a variable or key of it, and not a class of its own. */
function isPartOfOtherName({ project }: Code, { text }: TextFile, { start, end }: Location): boolean {
  if (/\w::$/.test(text.slice(Math.max(0, start - 3), start))) return true;
  const rest = /^(?:::\w+)*/.exec(text.slice(end, end + 200))![0];
  if (rest === '') return false;
  const name = text.slice(start, end) + rest;
  return (
    rest.lastIndexOf('::') > 0 ||
    project.findClass(name).status === 'found' ||
    project.findDefine(name).status === 'found'
  );
}

const isComment = ({ lines }: TextFile, { start }: Location): boolean =>
  /^\s*#(?!.*<%)/.test(lines.textOf(lines.lineAt(start)));
