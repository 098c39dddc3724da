import {
  type DataMap,
  type DataNode,
  defineRule,
  didYouMean,
  entriesOf,
  fieldOf,
  isVersionRange,
  itemsOf,
  meetsRange,
  type Report,
  spdxLicenses,
  stringOf,
} from '@pplint/linter/api';
import { insert, safeFix } from '../shared/edits.ts';
import { exampleMetadata } from './example.ts';
import { nullFields } from './metadata-shape.ts';
import { isNull, moduleMetadata, REQUIRED_BY_PUPPET } from './module-metadata.ts';

const MAX_SUMMARY = 144;
const OLDEST_PUPPET = '4.10.0';
/** No real version is this high. */
const UNBOUNDED = '>= 1000000.0.0';
const WILDCARD_AFTER_OPERATOR = /[<>=^~]\s*\d+\.(?:\d+\.)?[x*]/;

/** As metadata-json-lint's flags of these names. */
const options = { strict_license: true, strict_dependencies: false, strict_puppet_version: false };

function* inFields(root: DataMap): Generator<Report> {
  // Puppet takes an empty object for no metadata at all.
  const wanted = ['name', 'summary', ...(root.entries.size === 0 ? REQUIRED_BY_PUPPET : [])];
  const missing = wanted.filter((key) => !fieldOf(root, key)).map((key) => `"${key}"`);
  if (missing.length > 0)
    yield { at: { start: root.start, end: root.start + 1 }, message: `metadata.json has no ${missing.join(', ')}` };
  for (const { name, key } of nullFields(root))
    if (!REQUIRED_BY_PUPPET.includes(name))
      yield { at: key, message: `"${name}" is null`, help: 'give it a value, or leave it out' };

  for (const { name, key, value: at } of root.entries.values()) {
    const text = stringOf(at) ?? '';
    if (name === 'name' && text.includes('/'))
      yield { at, message: "a module's own name has a dash, and no slash", help: `write ${text.replace('/', '-')}` };
    if (name === 'summary' && [...text].length > MAX_SUMMARY)
      yield { at, message: `the summary is longer than ${MAX_SUMMARY} characters` };
    if ((name === 'project_page' || name === 'issues_url') && text.includes(':') && !URL.canParse(text))
      yield { at, message: `"${name}" is no URL` };
    if ((name === 'types' || name === 'checksum') && !isNull(at))
      yield { at: key, message: `"${name}" is deprecated`, help: 'delete it' };
  }
}

/** Ruby drops the backslash, and stricter readers refuse the file. */
function* inEscapes(text: string): Generator<Report> {
  for (const { 0: escape, index: start } of text.matchAll(/\\./g)) {
    if (!'"\\/bfnrtu'.includes(escape[1]!))
      yield { at: { start, end: start + 2 }, message: `JSON has no escape ${escape}`, help: 'double the backslash' };
  }
}

function* inLicense(at: DataNode | undefined): Generator<Report> {
  const license = stringOf(at);
  if (!at || license === undefined || license === 'proprietary') return;
  const known = spdxLicenses();
  if (known.includes(license.replace(/(?<=GPL-[\d.]+)\+$/, ''))) return;
  const letters = (text: string): string =>
    text.toLowerCase().replaceAll(/licen[cs]e|version|v(?=\d)|\.0\b|[^a-z\d]/g, '');
  const meant = known.find((id) => letters(id) === letters(license)) ?? didYouMean(license, ['proprietary']);
  const help = meant ? `did you mean '${meant}'?` : "name one of spdx.org/licenses, or write 'proprietary'";
  yield { at, message: `the license '${license}' is no SPDX identifier`, help };
}

function* inRange(item: DataNode, needsUpperBound: boolean): Generator<Report> {
  const written = fieldOf(item, 'version_requirement');
  const [at, range] = [written ?? item, stringOf(written) ?? '*'];
  if (!isVersionRange(range)) return;
  if (WILDCARD_AFTER_OPERATOR.test(range))
    yield { at, message: `'${range}' has a wildcard after an operator`, help: "write '1.x', or '>= 1.0.0 < 2.0.0'" };
  if (needsUpperBound && meetsRange(range, UNBOUNDED))
    yield { at, message: 'this has no upper bound, so it allows a release that breaks the module' };
}

function* inDependencies(dependencies: readonly DataNode[], isStrict: boolean): Generator<Report> {
  for (const item of dependencies) {
    yield* inRange(item, isStrict);
    const at = entriesOf(item).get('version_range')?.key;
    if (at) yield { at, message: 'the Forge does not read "version_range"', help: 'write "version_requirement"' };
  }
}

function* inRequirements(requirements: readonly DataNode[], isStrict: boolean): Generator<Report> {
  const seen = new Set<string>();
  for (const item of requirements) {
    const name = stringOf(fieldOf(item, 'name'))?.toLowerCase();
    if (name === undefined) continue;
    const at = fieldOf(item, 'name')!;
    if (seen.has(name)) yield { at, message: `the requirement ${name} is listed twice` };
    seen.add(name);
    if (name === 'pe')
      yield { at, message: "the Forge no longer reads the requirement 'pe'", help: "require 'puppet'" };
    yield* inRange(item, isStrict);
    if (isStrict && meetsRange(stringOf(fieldOf(item, 'version_requirement')) ?? '*', `< ${OLDEST_PUPPET}`))
      yield { at, message: `this allows a version before ${OLDEST_PUPPET}, which is no longer supported` };
  }
}

export default defineRule({
  name: 'metadata_convention',
  presets: ['recommended'],
  origin: { tool: 'metadata-json-lint' },
  summary: "A module's `metadata.json` works, but is not as the Forge and metadata-json-lint want it.",
  why: 'It lacks a name or a short summary, names no SPDX license, has a null or outdated field, or writes a range that older tools misread. Puppet loads the module all the same.',
  mayBeWrong:
    "A module that is never published need not follow the Forge, and a license may be newer than pplint's list.",
  bad: { 'site/profile/metadata.json': exampleMetadata('profile').replace('MIT', 'Apache 2').trimEnd() },
  good: { 'site/profile/metadata.json': exampleMetadata('profile').replace('MIT', 'Apache-2.0') },
  fix: 'safe',
  fixSafety: 'It only adds the last line break.',
  options,
  files: ['metadata'],
  checkText(context) {
    const { file, options: strictness, report } = context;
    const root = moduleMetadata(context)?.root;
    if (root?.kind !== 'map') return;
    const reports = [
      ...inFields(root),
      ...inEscapes(file.text),
      ...(strictness.strict_license ? inLicense(fieldOf(root, 'license')) : []),
      ...inDependencies(itemsOf(fieldOf(root, 'dependencies')), strictness.strict_dependencies),
      ...inRequirements(itemsOf(fieldOf(root, 'requirements')), strictness.strict_puppet_version),
    ];
    for (const each of reports) report(each);
    if (file.text.endsWith('\n')) return;
    const fix = safeFix('Add a line break', insert(file.text.length, '\n'));
    report({ at: { start: root.end - 1, end: root.end }, message: 'the file does not end in a line break', fix });
  },
});
