import { baseName } from '../paths.ts';
import type { Site } from '../site.ts';
import type { ModuleStatus, Requirement } from './model.ts';
import { isAgentModule } from './names.ts';
import { exactVersion, isVersionRange, meetsRange } from './versions.ts';

/** Every module that is declared, installed or required, by name. */
export function moduleStatuses({ modules, declarations, root }: Site): Map<string, ModuleStatus> {
  const declared = new Map(
    declarations
      .puppetfiles()
      .flatMap((each) => each.modules)
      .map((each) => [each.name, each]),
  );
  const statuses = new Map<string, ModuleStatus & { readonly requiredBy: Requirement[] }>();

  function statusOf(name: string): ModuleStatus & { readonly requiredBy: Requirement[] } {
    const known = statuses.get(name);
    if (known) return known;
    const declaration = declared.get(name);
    const installed = modules.installed(name);
    const installedVersion = installed && declarations.metadataAt(installed.directory)?.version?.value;
    const pin = declaration?.source === 'forge' ? declaration.version?.value : undefined;
    const constraint = pin && isVersionRange(pin) ? pin : undefined;
    const version = exactVersion(pin) ?? installedVersion ?? exactVersion(declaration?.ref?.value) ?? constraint;
    const status = {
      name,
      declaration,
      installed,
      installedVersion,
      version,
      isInAgent: isAgentModule(name),
      requiredBy: [],
    };
    statuses.set(name, status);
    return status;
  }

  for (const name of declared.keys()) statusOf(name);
  const dependants = modules.all().filter(({ name }) => {
    const { version, installedVersion } = statusOf(name);
    // The metadata of a copy that the next deployment replaces says nothing about the pinned version.
    return version === installedVersion;
  });
  const hasRoot = dependants.some(({ directory }) => directory === root.directory);
  for (const { name, directory } of hasRoot
    ? dependants
    : [{ name: baseName(root.directory), directory: root.directory }, ...dependants]) {
    for (const dependency of declarations.metadataAt(directory)?.dependencies ?? []) {
      const { version, requiredBy } = statusOf(dependency.name);
      const met = version && dependency.requirement ? meetsRange(version, dependency.requirement.value) : undefined;
      requiredBy.push({ dependant: name, dependency, met });
    }
  }
  for (const { name } of declarations.absent()) statusOf(name);
  return new Map([...statuses].sort(([a], [b]) => (a < b ? -1 : 1)));
}
