import { layerOf, type Module, perObject, type Reference, type RuleContext, Spellings } from '@pplint/linter/api';

const namesOf = perObject((modules: readonly Module[]) => new Spellings(modules.map(({ name }) => name)));

/** The functions that are most used of puppetlabs/stdlib, which nearly every site has and few commit. */
const STDLIB_FUNCTIONS = `any2array assert_private bool2str deep_merge defined_with_params delete_undef_values
  ensure_packages ensure_resource ensure_resources fqdn_rand_string join_keys_to_values loadjson loadyaml parsejson
  parsepson parseyaml pick_default shell_escape str2bool to_json to_json_pretty to_toml to_yaml validate_array
  validate_bool validate_hash validate_string`;

const STDLIB: Record<'class' | 'function' | 'resourceType', readonly string[]> = {
  class: [],
  function: STDLIB_FUNCTIONS.split(/\s+/),
  resourceType: ['file_line'],
};

const PLURALS = /^(?:exec|file|package|service)s$/;

const FEW_MODULES = 3;

const differsInPlural = (a: string, b: string): boolean => `${a}s` === b || a === `${b}s`;

const sorted = (word: string): string => [...word].sort().join('');

/** Stricter than "did you mean", since `apache2`, `firewalld`, `mssql` and `ssh_key` are names in their own right. */
function isSlipOf(word: string, known: string): boolean {
  if (Math.abs(word.length - known.length) > 1 || known.length < 4) return false;
  let start = 0;
  while (start < word.length && word[start] === known[start]) start++;
  let end = 0;
  while (start + end < Math.min(word.length, known.length) && word.at(-1 - end) === known.at(-1 - end)) end++;
  const written = word.slice(start, word.length - end);
  const wanted = known.slice(start, known.length - end);
  if (written.length === 2 && sorted(written) === sorted(wanted)) return true;
  if (!/^[a-z]?$/.test(written) || !/^[a-z]?$/.test(wanted) || written === wanted) return false;
  return layerOf(known) !== 'component' || (known.length >= 6 && start > 0 && end > 0);
}

/**
 * The name that an unknown one is a slip of the keyboard away from. A module that we cannot see might still define it,
 * so this is never proof.
 */
export function likelySlip({ analysis, project }: RuleContext, reference: Reference): string | undefined {
  const { kind, name } = reference;
  if (kind !== 'class' && kind !== 'resourceType' && kind !== 'function') return undefined;
  if (reference.computed || analysis.locate(reference).status !== 'unknown') return undefined;
  const [first = '', ...rest] = name.split('::');
  if (project.module(first)) return undefined;

  const { resourceTypes, functions } = project.builtins();
  const builtIn = kind === 'class' || rest.length > 0 ? [] : (kind === 'function' ? functions : resourceTypes).keys();
  const ofStdlib = rest.length === 0 && project.module('stdlib') === undefined ? STDLIB[kind] : [];
  const modules = kind === 'function' && rest.length === 0 ? [] : namesOf(project.modules()).within(first, 1);
  const slip = [...builtIn, ...modules]
    .filter((known) => isSlipOf(first, known))
    .map((known) => [known, ...rest].join('::'))
    .find((corrected) => analysis.locate({ kind, name: corrected }).status === 'found');
  if (ofStdlib.includes(first)) return undefined;
  const isPlural = kind === 'resourceType' && PLURALS.test(name);
  const meant =
    slip ??
    (isPlural ? name.slice(0, -1) : ofStdlib.find((known) => isSlipOf(name, known) || differsInPlural(name, known)));
  // Asked last, since it reads the metadata of every module.
  return meant !== undefined && project.moduleStatuses().has(first) ? undefined : meant;
}

/**
 * Whether a name without a namespace is hardly that of a module which is not installed: it is a parameter's type, or
 * the site keeps nearly all its modules in the repository, and the name is not like those of the rest.
 */
export function isHardlyOfAbsentModule({ analysis, file, project }: RuleContext, reference: Reference): boolean {
  const { kind, name, node } = reference;
  if (kind === 'class' || name.includes('::') || project.moduleStatuses().has(name)) return false;
  if (kind === 'dataType') {
    const around = analysis.ancestors(file, node);
    const parameter = around.findLast(({ type }) => type === 'Parameter');
    const type = parameter?.type === 'Parameter' ? parameter.dataType : undefined;
    const isType = type !== undefined && type.start <= node.start && node.end <= type.end;
    // `Type[Ini_setting]` takes references.
    return isType && !/\b(?:Type|Resource)\[/.test(file.text.slice(type.start, node.start));
  }
  // The server has these without any module of the site's.
  if (kind !== 'function' || /^(?:pe_|puppetdb_)/.test(name)) return false;
  const absent = project.absentModules();
  const isNearlyWhole = absent.length > 0 && absent.length <= FEW_MODULES && project.mainManifests().length > 0;
  return (
    isNearlyWhole &&
    project.module('stdlib') !== undefined &&
    !absent.some((module) => name.includes(module.name.slice(0, 4)))
  );
}
