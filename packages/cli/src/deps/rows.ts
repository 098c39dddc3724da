import {
  baseName,
  exactVersion,
  type ModuleStatus,
  parentOf,
  type Project,
  stepBetween,
  type Wish,
} from '@pplint/project';
import { shown } from '../files.ts';
import { harmless } from '../terminal.ts';
import { table } from '../wording.ts';
import type { ForgeModule } from '../forge/forge.ts';

const MAX_DEPENDANTS_SHOWN = 3;

/** One item of `deps --format json`. */
export interface Row {
  readonly name: string;
  /** Its name on the Forge, unless it comes from somewhere else. */
  readonly slug: string | null;
  readonly declared: { readonly source: string; readonly version: string | null } | null;
  readonly installed: { readonly path: string; readonly version: string | null } | null;
  readonly requiredBy: readonly {
    readonly name: string;
    readonly range: string | null;
    readonly met: boolean | null;
  }[];
  /** With `--outdated`. Null if the Forge was not asked or has no such module. */
  readonly forge?: (ForgeModule & { readonly step: string | null }) | null;
}

const wishFor = (project: Project, name: string): Wish | undefined =>
  project.wishes().modules.find((wish) => wish.name === name);

/** The team's own modules are never looked up: their names stay private. */
function slugOf(project: Project, { name, declaration, installed, requiredBy }: ModuleStatus): string | null {
  if (declaration) return declaration.source === 'forge' && declaration.owner ? `${declaration.owner}-${name}` : null;
  if (installed && !project.isThirdParty(installed.directory)) return null;
  const origin = wishFor(project, name)?.origin;
  if (origin) return 'slug' in origin ? origin.slug : null;
  const owner = requiredBy.find(({ dependency }) => dependency.owner)?.dependency.owner;
  return owner ? `${owner}-${name}` : null;
}

function declaredBy(project: Project, { name, declaration, requiredBy }: ModuleStatus): Row['declared'] {
  if (declaration)
    return { source: declaration.source, version: (declaration.version ?? declaration.ref)?.value ?? null };
  const own = requiredBy.find(({ dependency }) => parentOf(dependency.path) === project.root)?.dependency;
  if (own) return { source: 'forge', version: own.requirement?.value ?? null };
  const listed = wishFor(project, name) ?? project.absentModules().find((absent) => absent.name === name);
  const list = baseName(listed?.declaredIn ?? '');
  return /\.ya?ml$/.test(list) ? { source: list, version: null } : null;
}

/** Leaves out the team's own modules, unless some module requires them. */
export function rowsOf(project: Project): Row[] {
  return [...project.moduleStatuses().values()].flatMap((status) => {
    const { name, declaration, installed, installedVersion, requiredBy } = status;
    if (!declaration && requiredBy.length === 0 && installed && !project.isThirdParty(installed.directory)) return [];
    return {
      name,
      slug: slugOf(project, status),
      declared: declaredBy(project, status),
      installed: installed ? { path: shown(installed.directory), version: installedVersion ?? null } : null,
      requiredBy: requiredBy.map(({ dependant, dependency, met }) => ({
        name: dependant,
        range: dependency.requirement?.value ?? null,
        met: met ?? null,
      })),
    };
  });
}

export function withForge(row: Row, module: ForgeModule | undefined): Row {
  const current = exactVersion(row.declared?.version ?? undefined) ?? row.installed?.version;
  const step = current && module?.latest ? stepBetween(current, module.latest) : undefined;
  return { ...row, forge: module ? { ...module, step: step ?? null } : null };
}

function dependantsCell({ requiredBy }: Row): string {
  const unmet = requiredBy.filter(({ met }) => met === false).map(({ name, range }) => `${name} (needs ${range})`);
  const names = [...unmet, ...requiredBy.filter(({ met }) => met !== false).map(({ name }) => name)];
  const more = names.length - MAX_DEPENDANTS_SHOWN;
  return names.slice(0, MAX_DEPENDANTS_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** `asked` holds the slugs that the Forge answered for, and is undefined without `--outdated`. */
export function describeRows(rows: readonly Row[], asked: ReadonlySet<string> | undefined): string {
  const cells = rows.map((row) => {
    const { name, slug, declared, installed, forge } = row;
    const pin =
      declared && [declared.source === 'forge' ? '' : declared.source, declared.version ?? ''].join(' ').trim();
    const latest = forge ? (forge.latest ?? 'no release') : slug && asked?.has(slug) ? 'not found' : '-';
    const step = [forge?.step, forge?.deprecated && 'deprecated'].filter(Boolean).join(', ');
    return [
      name,
      declared ? pin || 'any' : '-',
      installed ? (installed.version ?? 'yes') : '-',
      ...(asked ? [latest, step] : []),
      dependantsCell(row),
    ].map(harmless);
  });
  const deprecations = rows.flatMap(({ slug, forge }) => {
    if (!forge?.deprecated) return [];
    const { reason, successor } = forge.deprecated;
    return `${harmless(`${slug} is deprecated${successor ? ` in favour of ${successor}` : ''}${reason ? `: ${reason}` : ''}`)}\n`;
  });
  const heading = ['MODULE', 'DECLARED', 'INSTALLED', ...(asked ? ['LATEST', 'STEP'] : []), 'REQUIRED BY'];
  return table([heading, ...cells], '') + (deprecations.length > 0 ? `\n${deprecations.join('')}` : '');
}
