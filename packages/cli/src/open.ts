import { Linter, type LinterOptions, type Session, type Settings, UserError } from '@pplint/linter';
import { cacheFolder, diskHost, environmentsBelow, toAbsolute } from '@pplint/project';
import { ruleSet } from '@pplint/rules';
import type { Options, Values } from './command.ts';
import { cwd, shown } from './files.ts';
import type { StandardInput } from './stdin.ts';
import { printNotice } from './terminal.ts';

export const CONFIG_OPTIONS = {
  config: {
    value: 'FILE',
    short: 'c',
    help: "Take settings from this pplint.yaml, or from this rc file of puppet-lint's",
  },
  'no-config': { help: "Ignore pplint.yaml and puppet-lint's settings" },
} as const satisfies Options;

/** Spread these into the options of any command that opens a project. */
export const PROJECT_OPTIONS = {
  modulepath: { value: 'DIR:DIR', help: 'Where the modules are, instead of what environment.conf says' },
  enc: { value: 'PATH', help: 'A file or folder of ENC output, NODE.yaml' },
  facts: { value: 'PATH', help: 'A file or folder of real facts, NODE.yaml or NODE.json' },
  ...CONFIG_OPTIONS,
} as const satisfies Options;

export const EXCLUDE_OPTION = {
  'force-exclude': { help: 'Skip excluded and third-party files even when they are named' },
} as const satisfies Options;

type ProjectValues = Values<typeof PROJECT_OPTIONS & typeof EXCLUDE_OPTION>;

/** Throws a UserError unless the path exists. */
export function existing(path: string, option = ''): string {
  const absolute = toAbsolute(path);
  if (!diskHost.kind(absolute)) throw new UserError(`${`${option} ${path}`.trim()}: no such file or directory`);
  return absolute;
}

export function pathsToRead(operands: readonly string[], input: StandardInput | undefined): string[] {
  return input ? [input.path] : (operands.length > 0 ? operands : ['.']).map((path) => toAbsolute(path));
}

function projectSettings({ modulepath, enc, facts }: ProjectValues): Settings {
  const directories = modulepath?.split(process.platform === 'win32' ? ';' : ':').filter(Boolean);
  // One folder may be absent until modules are installed. If all are, a slip would silence the checks of names.
  if (directories?.length && !directories.some((directory) => diskHost.kind(toAbsolute(directory))))
    throw new UserError(`--modulepath ${modulepath}: no such directory`);
  return {
    ...(directories && { modulepath: directories.map((directory) => toAbsolute(directory)) }),
    ...(enc !== undefined && { enc: existing(enc, '--enc') }),
    ...(facts !== undefined && { facts: existing(facts, '--facts') }),
  };
}

/** The files and folders that the options name, and pplint's own, which CI keeps in the checkout. */
export function givenPaths(values: ProjectValues): string[] {
  const { modulepath = [], enc, facts } = projectSettings(values);
  return [...modulepath, enc, facts, values.config && toAbsolute(values.config), cacheFolder()].filter(
    (path) => path !== undefined,
  );
}

export function openLinter(
  values: ProjectValues,
  settings: Settings = {},
  source?: Pick<LinterOptions, 'host' | 'isOffDisk'>,
): Linter {
  return new Linter({
    host: source?.host ?? diskHost,
    isOffDisk: source?.isOffDisk,
    cwd,
    ruleSet,
    settings: { ...settings, ...projectSettings(values) },
    loadApi: () => import('@pplint/api'),
    forceExclude: values['force-exclude'],
    noConfig: values['no-config'],
    configFile: values.config === undefined ? undefined : toAbsolute(values.config),
  });
}

/** The directory itself, or the environments below it if it is the top of a repository that holds more than Puppet. */
export async function sitesAt(linter: Linter, path: string): Promise<string[]> {
  const below = environmentsBelow((await linter.session(path)).project, path);
  return below.length > 0 ? below : [path];
}

/** The first of `sitesAt`. */
export async function siteAt(linter: Linter, path: string): Promise<string> {
  const [first, ...others] = await sitesAt(linter, path);
  if (others.length > 0)
    printNotice(
      `this is for ${shown(first!)}; for another environment, such as ${shown(others[0]!)}, run pplint there`,
    );
  return first!;
}

/** The project that holds the path, with its settings, analysis and catalogs. */
export async function openSession(values: ProjectValues, path = '.', settings: Settings = {}): Promise<Session> {
  const linter = openLinter(values, settings);
  return linter.session(await siteAt(linter, existing(path)));
}
