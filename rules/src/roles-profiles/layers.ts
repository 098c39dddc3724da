import type { Reference, RuleContext, TextContext } from '@pplint/linter/api';

/** The names of the modules that hold roles and profiles. Every other module is a component. */
export const layerOptions = { roles: ['role', 'roles'], profiles: ['profile', 'profiles'] };

export type LayerOptions = typeof layerOptions;
export type Layer = 'role' | 'profile' | 'component';

export function moduleNameOf(name: string): string {
  return name.replace(/^::/, '').split('::', 1)[0]!.toLowerCase();
}

export function layerOf(name: string, { roles, profiles }: LayerOptions): Layer {
  const module = moduleNameOf(name);
  return roles.includes(module) ? 'role' : profiles.includes(module) ? 'profile' : 'component';
}

/** Undefined outside any module, and for a module's examples and tests, which play the part of a site. */
export function layerOfFile({ file, module, options, project }: TextContext<LayerOptions>): Layer | undefined {
  const owner = module();
  return owner && project.autoloadName(file.path) ? layerOf(owner.name, options) : undefined;
}

/** The uses that put a class into the catalog. */
export function classDeclarations({ analysis, file }: Pick<RuleContext, 'analysis' | 'file'>): Reference[] {
  return analysis
    .references(file)
    .filter(({ kind, use }) => kind === 'class' && /^(include|contain|require|declare|inherits)$/.test(use));
}
