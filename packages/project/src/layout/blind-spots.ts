import { type BlindSpot, RUN_INSTALL, unreadBlindSpot } from '../blind-spot.ts';
import type { AbsentModule } from '../dependencies/model.ts';
import type { Module } from '../model.ts';
import { baseName, isInside, joinPath, parentOf, relativePath } from '../paths.ts';
import type { Site } from '../site.ts';
import { isOnServer, type ModulepathEntry, slipIn, withKnownSettings } from './modulepath.ts';
import { idleManifestSetting } from './setting-faults.ts';

const NAME_IT = 'if you have a copy, give the whole modulepath with `--modulepath`';

function howToInstall({ root, wishes }: Site, { name, declaredIn }: AbsentModule): string {
  const { modules, own, resolvesDependencies } = wishes();
  const origin = modules.find((wish) => wish.name === name)?.origin;
  if (origin?.kind === 'unknown') return `put a copy on the modulepath: ${origin.why}`;
  const list = baseName(declaredIn);
  if (origin || (resolvesDependencies && list === 'metadata.json' && !own.includes(name))) return RUN_INSTALL;
  const place = relativePath(root.directory, declaredIn);
  if (list === name) return `${place} is empty: if it is a submodule, run \`git submodule update --init\``;
  return own.includes(name)
    ? `${place} has it as a local module: put a copy on the modulepath`
    : `${place} needs it: add it to the Puppetfile, or name its folder with \`--modulepath\``;
}

function ofModule(site: Site, module: AbsentModule): BlindSpot {
  const { name, stale } = module;
  const help = howToInstall(site, module);
  if (stale) {
    const versions = `${stale.installed} is installed, and the Puppetfile pins ${stale.pinned}`;
    const message = `the install of ${name} is stale, so uses of it are not checked: ${versions}`;
    return { kind: 'stale_module', subject: name, message, help, module: name };
  }
  const slot = site.modules.slots().find((each) => each.name === name);
  const obstacle = slot && site.files.obstacleAt(slot.directory);
  if (obstacle) return { ...unreadBlindSpot(site.root.directory, obstacle), module: name };
  return { kind: 'module', subject: name, message: `the module ${name} is not installed`, help };
}

/** With those that only a lock file, or a Puppetfile further up, names. */
function absentModules({ declarations, modules, wishes }: Site): AbsentModule[] {
  const declared = declarations.absent();
  const others = wishes().modules.filter(
    ({ name, declaredIn }) =>
      declaredIn.includes('/Puppetfile') &&
      !declarations.puppetfiles().some(({ path }) => path === declaredIn) &&
      !modules.installed(name) &&
      !declared.some((each) => each.name === name),
  );
  return [...declared, ...others];
}

/** The user's own gets a finding. */
function ofMetadata({ files, root, declarations }: Site, module: Module): BlindSpot[] {
  const path = joinPath(module.directory, 'metadata.json');
  if (
    !files.inputs.kind(path) ||
    declarations.metadataAt(module.directory)?.readable ||
    !declarations.isThirdParty(module)
  )
    return [];
  const obstacle = files.obstacleAt(path) ?? { path, failure: 'encoding', message: 'it holds no JSON object' };
  return [{ ...unreadBlindSpot(root.directory, obstacle), help: `install ${module.name} again` }];
}

function ofEntry(site: Site, entry: ModulepathEntry): BlindSpot[] {
  const { files, declarations } = site;
  const { written: subject, folders, at } = entry;
  const root = site.root.directory;
  const spot = (kind: BlindSpot['kind'], what: string, help: string): BlindSpot[] => [
    { kind, subject, message: `the modulepath has ${subject}, which ${what}`, help, at },
  ];
  // Nearly every environment has it, and few keep a module there. One that is used is named by itself.
  if (subject === '$basemodulepath' || slipIn(files, entry)) return [];
  if (isOnServer(withKnownSettings(root, subject))) return spot('modulepath', 'only the server has', NAME_IT);
  const folder = folders.find((each) => files.obstacleAt(each) ?? files.inputs.list(each).length === 0);
  if (folders.length > 0 && !folder) return [];
  if (folder && !isInside(root, folder) && (files.isOutside(folder) || !subject.startsWith('..')))
    return spot(files.inputs.kind(folder) ? 'setting' : 'modulepath', 'is outside the repository', NAME_IT);
  // Its modules are named one by one, or it is only there to take them.
  const isInstalledInto = declarations
    .puppetfiles()
    .some(
      (each) => each.moduleDirectory === folder || each.modules.some(({ directory }) => parentOf(directory) === folder),
    );
  if (folder && (isInstalledInto || files.obstacleAt(folder))) return [];
  if (folder && isInside(root, folder) && files.mayExistUnseen(root, joinPath(folder, 'module')))
    return spot(
      'modulepath',
      'is empty or kept out of the repository',
      'install its modules, or check out the submodule',
    );
  if (subject === 'modules') return spot('modulepath', 'does not exist', 'install its modules, or take it off');
  return spot('setting', folder ? 'does not exist' : 'matches no folder', 'correct it, or take it off');
}

function ofMainManifest(site: Site): BlindSpot[] {
  const { files, root } = site;
  const { conf, manifest } = site.configured();
  const at = conf?.settings.get('manifest');
  if (!at && conf && !site.options.enc && site.mainManifests().length === 0) {
    const message = 'there is no main manifest, so no node is checked';
    const help = 'add manifests/site.pp, or save what an ENC gives each node in a folder, and name that with `--enc`';
    return [{ kind: 'classifier', subject: 'ENC', message, help }];
  }
  if (!at || (files.inputs.kind(manifest!) && !files.isOutside(manifest!))) return [];
  const isIdle = idleManifestSetting(site) !== undefined;
  const message = `no node is checked: the main manifest ${at.value} ${isIdle ? 'does not exist' : 'is not in the repository'}`;
  const help = isIdle
    ? 'correct `manifest` in environment.conf'
    : `put a copy at ${relativePath(root.directory, manifest!)}`;
  return [{ kind: 'setting', subject: at.value, message, help, at }];
}

function ofLists(site: Site): BlindSpot[] {
  const { root, declarations } = site;
  const incomplete = declarations.puppetfiles().filter(({ complete }) => !complete);
  const refusal = site.configured().conf?.faults.find(({ isRefused }) => isRefused);
  const spots = incomplete.map(({ path, problems }): BlindSpot => {
    const subject = relativePath(root.directory, path);
    const why = problems.length > 0 ? 'has a syntax error' : 'has Ruby that pplint does not run';
    const help = problems.length > 0 ? 'mend it' : 'write each module as a plain `mod` line';
    const at = { path, start: 0, end: 0 };
    return { kind: 'modulepath', subject, message: `${subject} ${why}, so it may list more modules`, help, at };
  });
  if (!refusal) return spots;
  const { path, start, end } = refusal;
  const message = 'Puppet refuses environment.conf, so the modulepath is a guess';
  const help = '`pplint check environment.conf` shows why';
  return [...spots, { kind: 'setting', subject: 'environment.conf', message, help, at: { path, start, end } }];
}

/** The code of the real site that is not in the checkout, or cannot be read. */
export function layoutBlindSpots(site: Site): BlindSpot[] {
  const { files, root, options } = site;
  const { entries = [], modulepath, manifest } = site.layout();
  const places = [
    ...modulepath.filter((folder) => isInside(root.directory, folder)),
    ...site.mainManifests(),
    ...[
      manifest && isInside(root.directory, manifest) ? manifest : undefined,
      options.enc,
      options.hieraConfig,
    ].flatMap((path) => path ?? []),
  ];
  const unread = [...site.unreadSettings(), ...[...new Set(places)].flatMap((path) => files.obstacleAt(path) ?? [])];
  return [
    ...absentModules(site).map((module) => ofModule(site, module)),
    ...entries.flatMap((entry) => ofEntry(site, entry)),
    ...site.implied().unseen,
    ...site.modules.all().flatMap((module) => ofMetadata(site, module)),
    ...ofLists(site),
    ...ofMainManifest(site),
    ...unread.map((obstacle) => unreadBlindSpot(root.directory, obstacle)),
  ];
}

export function whyUnread({ files, root }: Site, path: string): BlindSpot | undefined {
  const obstacle = files.obstacleAt(path);
  const isPuppet = /\.e?pp$/.test(path);
  // Ruby takes a template in any encoding.
  if (obstacle && (isPuppet || !/^(?:encoding|binary)$/.test(obstacle.failure)))
    return unreadBlindSpot(root.directory, obstacle);
  const file = isPuppet ? files.source(path) : undefined;
  if (!file || (!file.recovered && file.errors.length === 0)) return undefined;
  const subject = relativePath(root.directory, path);
  return {
    kind: 'file',
    subject,
    message: `${subject} does not parse, so Puppet fails where it is used${file.recovered ? ', and nothing in it is checked' : ''}`,
    help: `\`pplint check ${subject}\` shows the error`,
    at: { path, start: 0, end: 0 },
  };
}
