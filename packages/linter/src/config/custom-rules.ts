import { createHash } from 'node:crypto';
import { joinPath, relativePath, toAbsolute } from '@pplint/project';
import { createJiti, type Jiti } from 'jiti/static';
import { UserError } from '../finding.ts';
import type { Unbounded } from '../reach.ts';
import type { Rule } from '../rule.ts';
import { messageOf } from '../to-finding.ts';
import type { CustomRule } from './rule-selection.ts';

export interface LoadedRules {
  readonly rules: readonly CustomRule[];
  /** Changes with the text of any file that was loaded. */
  readonly fingerprint: string;
}

const SCRIPT = /\.[cm]?[jt]s$/;
const NOT_A_RULE = /^[._]|\.(test|spec|config|d)\.[cm]?[jt]s$/;
const METHODS = ['create', 'checkText', 'checkCatalog', 'checkControlComments'] as const;

function faultOf(rule: Partial<Rule> | null): string | undefined {
  if (typeof rule?.name !== 'string') return 'its default export must be a rule from defineRule(), or a list of them';
  if (!/^[a-z0-9_]+$/.test(rule.name)) return `the name '${rule.name}' is not in snake_case`;
  if (!METHODS.some((method) => typeof rule[method] === 'function'))
    return `the rule ${rule.name} needs one of ${METHODS.join(', ')}`;
  if (![undefined, 'error', 'warning', 'info'].includes(rule.severity))
    return `the severity of ${rule.name} must be error, warning or info`;
  if (![undefined, 'fault', 'style'].includes(rule.category))
    return `the category of ${rule.name} must be fault or style`;
  return undefined;
}

function filesOf(jiti: Jiti, inputs: Unbounded, directory: string, entry: string): string[] {
  const path = toAbsolute(entry, directory);
  const kind = inputs.kind(path);
  if (kind === 'file') return [path];
  if (kind === 'directory') {
    const scripts = inputs.list(path).filter(({ name }) => SCRIPT.test(name) && !NOT_A_RULE.test(name));
    if (scripts.length === 0) throw new UserError(`custom rules: ${entry} holds no TypeScript or JavaScript file`);
    return scripts.map(({ name }) => joinPath(path, name));
  }
  try {
    return [toAbsolute(jiti.resolve(entry))];
  } catch {
    throw new UserError(`custom rules: '${entry}' is no file or folder, and no installed npm package`);
  }
}

/** `api` is what `import 'pplint'` gives a rule, so that rules also load where pplint is not in `node_modules`. */
export function loadCustomRules(
  inputs: Unbounded,
  directory: string,
  entries: readonly string[],
  api: object,
): LoadedRules {
  const jiti = createJiti(joinPath(directory, 'pplint.yaml'), {
    virtualModules: { pplint: api },
    fsCache: false,
  });
  const alreadyLoaded = new Set(Object.keys(jiti.cache));
  const hash = createHash('sha1');
  const rulesIn = (path: string): CustomRule[] => {
    const origin = relativePath(directory, path);
    inputs.read(path);
    let exported: { default?: unknown } | null | undefined;
    try {
      // Unlike import(), this evaluates the file anew once it is out of the cache, so an editor sees a changed rule.
      exported = jiti(path);
    } catch (error) {
      const reason = messageOf(error).split('\nRequire stack')[0];
      throw new UserError(...`${origin}: the custom rule failed to load: ${reason}`.split('\n'));
    }
    // Of a file without a default export, jiti gives all the exports as that.
    const hasDefault = Object.hasOwn(exported ?? {}, 'default');
    if (!hasDefault && !Array.isArray(exported) && !(exported && 'name' in exported)) return [];
    return [exported!.default].flat().map((rule) => {
      const fault = faultOf(rule as Partial<Rule>);
      if (fault) throw new UserError(`${origin}: ${fault}`);
      return { rule: rule as Rule, origin };
    });
  };

  let rules: CustomRule[];
  try {
    rules = entries.flatMap((entry) => {
      const found = filesOf(jiti, inputs, directory, entry).flatMap(rulesIn);
      if (found.length === 0) throw new UserError(`custom rules: nothing in ${entry} has a rule as its default export`);
      return found;
    });
  } finally {
    for (const loaded of Object.keys(jiti.cache).filter((path) => !alreadyLoaded.has(path))) {
      hash.update(JSON.stringify([loaded, inputs.read(toAbsolute(loaded))]));
      delete jiti.cache[loaded];
    }
  }
  // An index file may list the rules of the files beside it.
  return {
    rules: rules.filter(({ rule }, index) => rules.findIndex((other) => other.rule === rule) === index),
    fingerprint: hash.digest('hex'),
  };
}
