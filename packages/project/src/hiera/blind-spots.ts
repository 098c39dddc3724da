import type { BlindSpot } from '../blind-spot.ts';
import type { Location } from '../model.ts';
import { isInside, relativePath } from '../paths.ts';
import type { Site } from '../site.ts';
import type { Hiera, HieraConfig, HieraLevel, HieraPath } from './model.ts';
import { assumedOf, configsToWatch, isPrivate } from './unseen.ts';

const STAND_INS = 'to have its keys checked, put a file of stand-in values where the level looks';

function spot(subject: string, message: string, help: string, at?: Location): BlindSpot {
  return { kind: 'hiera_level', subject, message, help, at: at && { path: at.path, start: at.start, end: at.end } };
}

function ofLevel({ files, root }: Site, hiera: Hiera, level: HieraLevel): BlindSpot {
  const { name, backend, directory, module } = level;
  const subject = module ? `${name} of ${module.name}` : name;
  const called = `the Hiera level '${name}'${module ? ` of the module ${module.name}` : ''}`;
  if (!level.isReadable && !isPrivate(level)) {
    const isOpenVault = /vault/i.test(backend) && level.confinedTo.length === 0;
    const served = `${called} is served by ${backend}, which pplint does not run`;
    if (assumedOf(level, hiera.sources(module))?.isGuess)
      return spot(subject, `${served}: it reads its files as plain data`, 'nothing, if that is all it does', level);
    const help = isOpenVault
      ? 'list its keys under `confine_to_keys`, so that all others can be checked'
      : 'keep in YAML or JSON what need not come from there';
    return spot(subject, served, help, level);
  }
  if (files.inputs.list(directory).length > 0 && isInside(module?.directory ?? root.directory, directory))
    return spot(subject, `${called} cannot be read: ${level.opaque}`, STAND_INS, level);
  const shown = isInside(root.directory, directory) ? relativePath(root.directory, directory) : directory;
  const help = 'check its `datadir`; if only the server has it, set `hiera_config` to a hiera.yaml with stand-ins';
  return spot(subject, `${called} reads ${shown}, which is not in the repository`, help, level);
}

function ofConfig(site: Site, hiera: Hiera, config: HieraConfig): BlindSpot[] {
  if (config.readable && config.problems.length === 0)
    return config.levels.flatMap((level) => (level.opaque ? ofLevel(site, hiera, level) : []));
  const shown = relativePath(site.root.directory, config.path);
  return [spot(shown, `${shown} has a mistake, so none of its levels is read`, `run: pplint check ${shown}`)];
}

function ofGlobalLayer(site: Site, hiera: Hiera): BlindSpot[] {
  const shown = (path: string): string => relativePath(site.root.directory, path);
  const config = hiera.config();
  // A module on its own has no site whose data could be shown.
  const isSite = config || hiera.directories().length > 0 || site.mainManifests().length > 0;
  if (isSite && hiera.beyondLevels()) {
    const isWritten = config && config.origin !== 'inferred';
    const message = isWritten
      ? `${shown(config.path)} is not the environment's own hiera.yaml of version 5, so the server may have more data`
      : `there is no hiera.yaml at the root, so it is not ${config ? 'certain' : 'known'} which data a node gets`;
    const help = isWritten
      ? 'keep the hierarchy in a hiera.yaml of version 5 at the root'
      : "add the environment's hiera.yaml, or set `hiera_config` to a copy of the server's";
    return [spot('hiera.yaml', message, help)];
  }
  if (config?.isGuess) {
    const message = `a \`datadir\` of ${shown(config.path)} is on the server, and is taken to be the folder of that name here`;
    return [spot('hiera.yaml', message, 'give it as a path from the environment, if the data is deployed with that')];
  }
  const [standIn] = hiera.standIns();
  const level = standIn?.level ?? hiera.signsOfMoreData().find((sign): sign is HieraLevel => 'backend' in sign);
  if (!level) return [];
  const sign = standIn ? `reads stand-ins such as ${shown(standIn.path)}` : `has the level '${level.name}'`;
  const message = `the server may have Hiera data in its global layer: ${shown(level.path)} ${sign}`;
  return [spot('global layer', message, "name that data in the environment's hiera.yaml, if it can be there", level)];
}

function ofPrivatePaths(hiera: Hiera): BlindSpot[] {
  const paths = hiera.signsOfMoreData().filter((sign): sign is HieraPath => 'template' in sign);
  return (hiera.config()?.levels ?? []).flatMap(({ name, paths: own }) => {
    const path = own.find((each) => paths.includes(each));
    const message = `the Hiera level '${name}' reads ${path?.text}, which is not in the repository and may be on the server`;
    return path ? spot(name, message, STAND_INS, path) : [];
  });
}

function ofCiphertext({ files, root }: Site, hiera: Hiera): BlindSpot[] {
  const paths = [...new Set(hiera.sources().map(({ path }) => path))];
  const [path, ...more] = paths.filter((each) => files.text(each)?.text.includes('ENC['));
  if (path === undefined) return [];
  const holders = `${relativePath(root.directory, path)}${more.length > 0 ? ` and ${more.length} more` : ''}`;
  const help = 'nothing: pplint decrypts no secret, so it checks their keys and not their values';
  return [spot('eyaml', `the encrypted values in ${holders} are not known`, help, { path, start: 0, end: 0 })];
}

function ofMisnamedConfig({ files, root }: Site, hiera: Hiera): BlindSpot[] {
  const { origin } = hiera.config() ?? {};
  const names = origin === 'own' || origin === 'named' ? [] : files.inputs.list(root.directory).map(({ name }) => name);
  const subject = names.find((name) => name !== 'hiera.yaml' && /^hiera\.ya?ml$/i.test(name));
  if (!subject || names.includes('hiera.yaml')) return [];
  const message = `${subject} is not read: the name must be hiera.yaml`;
  const help = "rename it, or name it as `hiera_config` in pplint.yaml if it is the server's";
  return [{ kind: 'file', subject, message, help }];
}

/** All of Hiera that pplint cannot see, each thing once. */
export function hieraBlindSpots(site: Site, hiera: Hiera): BlindSpot[] {
  return [
    ...configsToWatch(site, hiera).flatMap((config) => ofConfig(site, hiera, config)),
    ...ofMisnamedConfig(site, hiera),
    ...ofPrivatePaths(hiera),
    ...ofGlobalLayer(site, hiera),
    ...ofCiphertext(site, hiera),
  ];
}
