import { type DataDocument, defineRule, type TextContext } from '@pplint/linter/api';
import { reportOf, softenedIfUnread } from '../shared/data-faults.ts';
import { foreignValuesIn, isTextKey } from './data-values.ts';
import { EXAMPLE_CONFIG, layerOf } from './layer.ts';
import { isLookedUp } from './looked-up.ts';
import { reportLookupOptions } from './lookup-options.ts';
import { reportRefusedLookups } from './refused-lookups.ts';

/** YAML that holds nothing, or just `false`, counts as no keys, and Puppet 7 takes any other with a warning. */
function reportNoHash({ file, settings, report }: TextContext, { format, root }: DataDocument): void {
  const isJson = format === 'json';
  if (!isJson && (!root || (root.kind === 'scalar' && root.value === false))) return;
  report({
    at: file.lines.rangeOf(file.lines.lineAt(root?.start ?? 0)),
    message: root ? 'a Hiera data file must be a hash of keys' : 'json_data cannot read an empty file',
    help: isJson ? 'write {} for no keys' : 'write `key: value`, with a space after the colon',
    unproven: !isJson && settings.puppetVersion === 7,
  });
}

function reportEntries(context: TextContext): void {
  const { file, project, report } = context;
  const module = layerOf(context);
  for (const entry of project.hiera.entries(file.path)?.values() ?? []) {
    const { name, key, value } = entry;
    const isOptions = name === 'lookup_options';
    if (isOptions) reportLookupOptions(context, entry);
    if (module && !isTextKey(key))
      report({ at: key, message: "the keys of a module's data must be strings", help: 'put it in quotes' });
    const isIgnored = module !== undefined && !name.startsWith(`${module.name}::`);
    for (const fault of foreignValuesIn(value, file.text))
      report({ ...fault, unproven: !isOptions && (isIgnored || !isLookedUp(context, name)) });
  }
}

export default defineRule({
  name: 'invalid_hiera_data',
  presets: ['recommended'],
  summary:
    'A Hiera data file is no hash, has malformed `lookup_options`, or holds a value that Puppet cannot load, merge or convert.',
  why: 'Puppet fails when it reads the file, as for a date without quotes, or when it looks up the key, as for `::1` without quotes. Where no node reads the file, or nothing looks up the key, it is a warning.',
  mayBeWrong: "A backend of the site's own may load what Puppet's does not.",
  bad: { 'hiera.yaml': EXAMPLE_CONFIG, 'data/common.yaml': 'lookup_options:\n  ntp::servers:\n    merge: uniq\n' },
  good: { 'hiera.yaml': EXAMPLE_CONFIG, 'data/common.yaml': 'lookup_options:\n  ntp::servers:\n    merge: unique\n' },
  severity: 'error',
  files: ['hieraData'],
  checkCatalog: reportRefusedLookups,
  checkText(given) {
    const context = softenedIfUnread(given);
    const { file, project, report } = context;
    const document = project.data(file.path)!;
    const { root, readable, unloadable } = document;
    const config = project.hiera.config(layerOf(context));
    const isRead = project.hiera.sourcesAt(file.path).some(({ level }) => level.isReadable);
    if (!isRead || (config?.isGuess && unloadable.length > 0)) {
      // A backend of the site's own may load more, and a tag is written on purpose.
      const dates = unloadable.filter(({ start }) => file.text[start] !== '!');
      if (!project.hiera.config() || config?.isGuess)
        for (const date of dates) report({ ...reportOf(date), unproven: true });
    } else if (unloadable.length > 0) for (const problem of unloadable) report(reportOf(problem));
    else if (root?.kind === 'map') reportEntries(context);
    else if (readable) reportNoHash(context, document);
  },
});
