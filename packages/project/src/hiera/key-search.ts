// Finds a key in many data files. What rests on that outlives edits to their other keys.
import type { Files } from '../files.ts';
import { digestOf } from '../queries/cell.ts';
import { FileQuery } from '../queries/file-query.ts';
import type { DataEntry } from '../yaml/model.ts';
import { KeyIndex, mayHaveKey } from './key-index.ts';
import type { Hiera } from './model.ts';

type Context = Pick<Files, 'inputs'> & { readonly hiera: Pick<Hiera, 'entries'> };

/** Offsets count from the key, so the entry may move as a whole. */
function fingerprintOf(entry: DataEntry): string {
  const json = JSON.stringify(entry, (name, value: unknown) => {
    if (value instanceof Map) return [...value];
    if (typeof value === 'number' && (name === 'start' || name === 'end')) return value - entry.key.start;
    return typeof value === 'number' || typeof value === 'bigint' ? [typeof value, String(value)] : value;
  });
  return digestOf(json);
}

const ENTRY = new FileQuery<Context>({
  name: 'Hiera entry',
  hasPlaces: true,
  about:
    (key, { hiera }) =>
    (text, path) => {
      const entries = hiera.entries(path);
      if (!entries) return mayHaveKey(text, key);
      return entries.has(key) && fingerprintOf(entries.get(key)!);
    },
});

/** Without an entry, the file may have the key and cannot be read. */
interface Holder<Source> {
  readonly source: Source;
  readonly entry: DataEntry | undefined;
}

/** Makes a function that gives those of the sources that have a key, in their order. */
export function keySearch<Source extends { readonly path: string }>(
  context: Context,
  sources: readonly Source[],
  wordsOf: (path: string) => ReadonlySet<string> | undefined,
): (key: string) => Holder<Source>[] {
  if (sources.length === 0) return () => [];
  const { inputs, hiera } = context;
  const paths = [...new Set(sources.map(({ path }) => path))];
  const index = inputs.lazy(() => new KeyIndex(sources, wordsOf));
  const holdersOf = (key: string): Holder<Source>[] =>
    index()
      .mayHave(key)
      .flatMap((source) => {
        const entries = hiera.entries(source.path);
        return entries && !entries.has(key) ? [] : { source, entry: entries?.get(key) };
      });
  return (key) => {
    const holders = inputs.track(() => holdersOf(key)).value;
    for (const { source, entry } of holders) if (!entry) inputs.read(source.path);
    const answers = (): Map<string, string | true> =>
      new Map(holders.map(({ source, entry }) => [source.path, entry ? fingerprintOf(entry) : true]));
    ENTRY.restOn(context, key, paths, answers);
    return holders;
  };
}
