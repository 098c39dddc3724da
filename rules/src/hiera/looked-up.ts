import { argumentsOf, calledName, literalText, type Expression, type TextContext, walk } from '@pplint/linter/api';
import { hasParameter } from './keys.ts';

function isParameter({ project }: TextContext, key: string): boolean {
  const [, owner, parameter] = /^([a-z][\w:]*)::(\w+)$/.exec(key) ?? [];
  return owner !== undefined && hasParameter(project, owner, parameter!);
}

/** Whether a class or a lookup that we can see asks for the key. Only then is a fault under it sure to matter. */
export function isLookedUp(context: TextContext, key: string): boolean {
  return isParameter(context, key) || context.analysis.mayLookUp(key);
}

/** The `hiera` functions each have a merge of their own. */
function namesMerge(name: string, values: readonly Expression[]): boolean {
  const [, options, merge] = values;
  if (options?.type === 'Hash') return options.entries.some(({ key }) => literalText(key) === 'merge');
  return name !== 'lookup' || (merge !== undefined && merge.type !== 'Undef');
}

/** As `isLookedUp`, but a lookup that names a merge never looks at that of `lookup_options`. */
export function isMergedByOptions(context: TextContext, key: string): boolean {
  const { project } = context;
  if (isParameter(context, key)) return true;
  if (!isLookedUp(context, key)) return false;
  const overrides: boolean[] = [];
  for (const path of [...project.mainManifests(), ...project.modules().flatMap(project.manifestsOf)]) {
    if (!project.text(path)?.text.includes(key)) continue;
    walk(project.source(path)!.tree, (node) => {
      if (node.type !== 'Call' && node.type !== 'MethodCall') return;
      const name = calledName(node) ?? '';
      const values = argumentsOf(node);
      const asksForKey = values[0] !== undefined && literalText(values[0]) === key;
      if (asksForKey && /^(?:lookup|hiera(?:_\w+)?)$/.test(name)) overrides.push(namesMerge(name, values));
    });
  }
  return overrides.length === 0 || overrides.includes(false);
}
