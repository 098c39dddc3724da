import type { TextFile } from '@pplint/project';
import type { Code } from '../code.ts';
import { holdsClassNames, parameterFor } from '../hiera-names.ts';
import { hieraKeyIndex, keysIn } from '../hiera-settings.ts';
import { attributes, values } from './attributes.ts';
import type { Proposal, Proposals } from './model.ts';
import { named } from './names.ts';
import { factKeys } from './variables.ts';
import { before, wordAround } from './words.ts';

const KEY = /^['"]?[\w:]*$/;
const VALUE = /^['"]?([\w:]+)['"]?:\s+(['"]?)[\w-]*$/;
const LIST_ITEM = /^\s*-\s+['"]?[\w:]*$/;
const INTERPOLATED_FACT = /%\{(?:::)?((?:facts|trusted)\.(?:[\w-]+\.)*)[\w-]*$/;
const INTERPOLATED_KEY = /%\{(?:lookup|alias|hiera)\(\\?['"]+[\w:]*$/;
/** YAML would read these as something other than text. */
const NEEDS_QUOTES = /^(?:yes|no|on|off|null)$|^[^a-z/]|[^\w./-]/i;

/** Goes by the line's text, since YAML does not parse while a key is being typed. */
export function proposalsInData(code: Code, file: TextFile, offset: number): Proposals | undefined {
  const line = before(file, offset);
  const word = wordAround(file.text, offset, /[\w:]/);
  const typed = file.text.slice(word.start, offset);

  const [, factPath] = INTERPOLATED_FACT.exec(line) ?? [];
  if (factPath) return { ...word, items: factKeys(code, factPath.split('.').slice(0, -1)) };
  if (INTERPOLATED_KEY.test(line)) return { ...word, items: hieraKeys(code) };
  if (LIST_ITEM.test(line) && holdsClassNames(keyAbove(file, offset))) {
    return { ...word, items: named(code, file, 'class', typed) };
  }
  if (KEY.test(line)) {
    const present = new Set(keysIn(file.text));
    const isAlone = line === typed && /^[ \t]*(?:\r?\n|$)/.test(file.text.slice(word.end, word.end + 80));
    const items = parameterKeys(code, file, typed).filter(({ name }) => !present.has(name));
    const withColon = (item: Proposal): Proposal => ({
      ...item,
      text: `${item.name}: `,
      leadsOn: valuesOfKey(code, item.name).length > 0,
    });
    return { ...word, items: items.map((item) => (isAlone && item.kind === 'hieraKey' ? withColon(item) : item)) };
  }
  const [, key = '', quote] = VALUE.exec(line) ?? [];
  const items = valuesOfKey(code, key).map((item) =>
    !quote && NEEDS_QUOTES.test(item.name) ? { ...item, text: `'${item.name.replaceAll("'", "''")}'` } : item,
  );
  return { ...wordAround(file.text, offset, /[\w-]/), items };
}

function valuesOfKey(code: Code, key: string): Proposal[] {
  const parameter = parameterFor(key);
  return parameter ? values(code, parameter.owner, parameter.name) : [];
}

function keyAbove({ lines }: TextFile, offset: number): string {
  for (let line = lines.lineAt(offset); line > 0; line--) {
    const key = /^['"]?([\w:]+)['"]?:/.exec(lines.textOf(line))?.[1];
    if (key) return key;
  }
  return '';
}

/** The parameters of the class that has been typed, then the classes to go on with. */
function parameterKeys(code: Code, file: TextFile, typed: string): Proposal[] {
  const owner = parameterFor(typed)?.owner;
  const meta = new Set(code.project.builtins().metaparameters.keys());
  const classes = named(code, file, 'class', typed).filter(({ name }) => name !== owner?.name);
  return [
    ...(owner ? attributes(code, owner, meta) : []).map((item): Proposal => ({
      ...item,
      kind: 'hieraKey',
      name: `${owner!.name}::${item.name}`,
    })),
    ...classes.map((item) => ({ ...item, name: `${item.name}::`, leadsOn: true })),
  ];
}

/** Those that some data file sets. */
export function hieraKeys({ project }: Code): Proposal[] {
  const keys = [...hieraKeyIndex(project).keys()].filter((name) => name !== 'lookup_options');
  return keys.map((name) => ({ name, kind: 'hieraKey', entity: { kind: 'hieraKey', name } }));
}
