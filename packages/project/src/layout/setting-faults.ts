import type { SettingFault } from '../model.ts';
import { baseName } from '../paths.ts';
import type { Site } from '../site.ts';
import { isOnServer, slipIn, withKnownSettings } from './modulepath.ts';
import type { Setting } from './environment-conf.ts';
import { modulesIn, usualModuleFolders } from './recognise.ts';

/** The `manifest` setting, if it names nothing that a deployment would have. */
export function idleManifestSetting({ files, root, configured }: Site): Setting | undefined {
  const { conf, manifest } = configured();
  const setting = conf?.settings.get('manifest');
  if (!setting || files.inputs.kind(manifest!)) return undefined;
  if (/\$environment\b/.test(setting.value)) return setting;
  const isElsewhere = isOnServer(withKnownSettings(root.directory, setting.value));
  return isElsewhere || files.mayExistUnseen(root.directory, manifest!) ? undefined : setting;
}

/** What Puppet refuses or ignores in `environment.conf`, and what it takes otherwise than it was meant. */
export function settingFaults(site: Site): SettingFault[] {
  const { files, root } = site;
  const { conf, entries = [], modulepath, problems } = site.configured();
  if (!conf || problems.length > 0) return [...(conf?.faults ?? [])];
  const faults = [...conf.faults];
  const warn = ({ path, start, end }: Omit<Setting, 'value'>, message: string, help: string): unknown =>
    faults.push({ path, start, end, message, help, isRefused: false });

  const manifest = idleManifestSetting(site);
  if (manifest)
    warn(manifest, `${manifest.value} does not exist, so Puppet reads no main manifest`, 'correct the path');

  const setting = conf.settings.get('modulepath');
  if (setting?.value.includes(';'))
    warn(setting, 'only on Windows does a semicolon separate folders', 'for a server, separate them with colons');
  const slips = entries.flatMap((entry) => {
    const slip = slipIn(files, entry);
    return slip ? `'${entry.written}' names no folder: ${slip}` : [];
  });
  for (const slip of slips) warn(setting!, slip, 'write only folders and colons, as in site:modules');

  const used = [...modulepath, ...site.implied().folders];
  const start = setting ?? { path: `${root.directory}/environment.conf`, start: 0, end: 0 };
  for (const folder of slips.length > 0 ? [] : usualModuleFolders(files.inputs, root.directory)) {
    if (used.includes(folder) || modulesIn(files.inputs, folder).next().done) continue;
    const help = setting ? 'add it, if Puppet should find them' : 'without `modulepath`, Puppet searches only modules/';
    warn(start, `${baseName(folder)}/ holds modules, and is not on the modulepath`, help);
  }
  return faults;
}
