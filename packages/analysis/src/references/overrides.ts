import { perObject } from '@pplint/base/collections';
import { escapeRegex } from '@pplint/base/escaping';
import { walk } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import { FileQuery, type Project, type SourceFile } from '@pplint/project';

const MAY_OVERRIDE =
  /\|>>?\s*\{|^[ \t]*(?:::)?[A-Z][\w:]*\[[^]{0,500}?\]\s*\{|[{;][ \t]*(?:::)?[A-Z][\w:]*\[.*\]\s*\{/m;

/** Each as the type and the attribute, with a space between. */
const overridesIn = perObject((file: SourceFile): ReadonlySet<string> => {
  const keys = new Set<string>();
  walk(file.tree, (node) => {
    if (node.type !== 'Collector' && node.type !== 'ResourceOverride') return;
    const target = node.type === 'Collector' ? node.resourceType : node.target;
    const type = target.type === 'Access' ? target.target : target;
    if (type.type !== 'TypeName') return;
    for (const { name } of node.attributes) keys.add(`${normalName(type.value)} ${name.value}`);
  });
  return keys;
});

const OVERRIDES = new FileQuery({
  name: 'overrides',
  about(key, { source }) {
    const [typeName = ''] = key.split(' ', 1);
    const namesType = new RegExp(`${escapeRegex(typeName)}\\s*[[<#/]`, 'i');
    return (text, path) => {
      const file = namesType.test(text) && MAY_OVERRIDE.test(text) ? source(path) : undefined;
      return file !== undefined && (overridesIn(file).has(key) || overridesIn(file).has(`${typeName} *`));
    };
  },
});

/** Whether one of the project's collectors and overrides sets that attribute of that type. */
export function overrideIndex(
  project: Project,
  paths: () => readonly string[],
): (typeName: string, attribute: string) => boolean {
  const isSet = project.inputs.memo((key: string) => OVERRIDES.find(project, key, paths(), 1).length > 0);
  return (typeName, attribute) => isSet(`${typeName} ${attribute}`);
}
