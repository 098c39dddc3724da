import {
  type CodeLayer,
  type LayerModules,
  layerOf,
  normalName,
  type Reference,
  type RuleContext,
  type TextContext,
} from '@pplint/linter/api';

export function moduleNameOf(name: string): string {
  return normalName(name).split('::', 1)[0]!;
}

/** Undefined outside any module, and for a module's examples and tests, which play the part of a site. */
export function layerOfFile({ file, module, options, project }: TextContext<LayerModules>): CodeLayer | undefined {
  const owner = module();
  return owner && project.autoloadName(file.path) ? layerOf(owner.name, options) : undefined;
}

/** The uses that put a class into the catalog. */
export function classDeclarations({ analysis, file }: Pick<RuleContext, 'analysis' | 'file'>): Reference[] {
  return analysis
    .references(file)
    .filter(({ kind, use }) => kind === 'class' && /^(include|contain|require|declare|inherits)$/.test(use));
}
