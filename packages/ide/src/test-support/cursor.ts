import { applyEdits } from '@pplint/grammar';
import { MemoryHost } from '@pplint/project';
import type { Change } from '../code.ts';
import { Editor } from '../editor.ts';
import { SITE } from './site.ts';

/** Files laid over SITE. A string stands for the file SCRATCH. */
export type Example = string | Record<string, string>;

export const SCRATCH = 'site/web/manifests/scratch.pp';

/** One of SITE's files with the cursor put in: `marked` is a piece of it with a `‸`. */
export function inSite(name: string, marked: string): Example {
  const piece = marked.replace('‸', '');
  if (!SITE[name].includes(piece)) throw new Error(`${name} has no ${piece}`);
  return { [name]: SITE[name].replace(piece, () => marked) };
}

/** Opens the site with the cursor at the `‸`. */
export async function open(example: Example) {
  const marked = { ...SITE, ...(typeof example === 'string' ? { [SCRATCH]: example } : example) };
  const name = Object.keys(marked).find((key) => marked[key].includes('‸'))!;
  const files = Object.fromEntries(
    Object.entries(marked).map(([key, text]) => [`/repo/${key}`, text.replace('‸', '')]),
  );
  const editor = new Editor(new MemoryHost(files));
  const path = `/repo/${name}`;
  const { session } = await editor.open(path);
  const short = (full: string) => full.slice('/repo/'.length);

  /** `file.pp:line text` */
  const show = ({ path: file, start, end }) =>
    `${file.split('/').at(-1)}:${files[file].slice(0, start).split('\n').length} ${files[file].slice(start, end)}`.trim();

  /** The files that the change writes, by their new names. */
  const apply = ({ edits, create, move }: Change) => {
    const changed = [...new Set(edits.map((edit) => edit.path))].map((file) => [
      short(file === move?.from ? move.to : file),
      applyEdits(
        files[file],
        edits.filter((edit) => edit.path === file),
      ),
    ]);
    return Object.fromEntries(create ? [...changed, [short(create.path), create.text]] : changed);
  };
  return { editor, session, path, text: files[path], offset: marked[name].indexOf('‸'), show, apply };
}
