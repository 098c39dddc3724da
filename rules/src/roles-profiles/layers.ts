import {
  type CodeLayer,
  type LayerModules,
  layerIn,
  normalName,
  profileNamespaces,
  type Reference,
  type RuleContext,
  type TextContext,
} from '@pplint/linter/api';

export function moduleNameOf(name: string): string {
  return normalName(name).split('::', 1)[0]!;
}

/**
 * Undefined outside any module, and for a module's examples and tests, which play the part of a site. So it is for the
 * helpers that share a module with the profiles, which are no more meant for another site than those are.
 */
export function layerOfFile({ file, module, options, project }: TextContext<LayerModules>): CodeLayer | undefined {
  const name = module() && project.autoloadName(file.path);
  if (!name) return undefined;
  const layer = layerIn(project, name, options);
  const isHelper = (): boolean =>
    profileNamespaces(project, options).some((namespace) => moduleNameOf(namespace) === moduleNameOf(name));
  return layer === 'component' && isHelper() ? undefined : layer;
}

/** The uses that put a class into the catalog. */
export function classDeclarations({ analysis, file }: Pick<RuleContext, 'analysis' | 'file'>): Reference[] {
  return analysis
    .references(file)
    .filter(({ kind, use }) => kind === 'class' && /^(include|contain|require|declare|inherits)$/.test(use));
}
