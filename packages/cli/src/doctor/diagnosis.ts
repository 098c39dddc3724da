import type { Coverage, Session } from '@pplint/linter';
import type { BlindSpotKind, HieraConfig, Project } from '@pplint/project';
import { shown } from '../files.ts';

/** What `pplint doctor --format json` prints. Paths are from the working directory. */
export interface Diagnosis extends Omit<Coverage, 'blindSpots'> {
  readonly root: string;
  readonly kind: Project['kind'];
  readonly modulepath: readonly string[];
  readonly modules: { readonly own: number; readonly thirdParty: number };
  readonly mainManifests: readonly string[];
  readonly hieraConfig: string | null;
  /** How it was come by. Without a file, the levels may be `inferred` from the names in the data folder. */
  readonly hieraOrigin: HieraConfig['origin'] | null;
  readonly enc: string | null;
  /** Where real facts are given, and for how many nodes. */
  readonly facts: { readonly path: string; readonly nodes: number } | null;
  readonly settings: {
    readonly file: string | null;
    readonly presets: readonly string[];
    readonly rules: number;
    readonly puppetVersion: number | null;
  };
  readonly blindSpots: readonly {
    readonly kind: BlindSpotKind;
    readonly subject: string;
    readonly message: string;
    readonly help: string;
    readonly path: string | null;
    readonly line: number | null;
    readonly entryPoints: number;
    readonly uses: number;
  }[];
  /** What findings take for granted and the repository does not show. */
  readonly assumptions: readonly { readonly name: string; readonly message: string; readonly confirmed: boolean }[];
}

const place = (path: string): string => shown(path) || '.';
const placeOrNull = (path: string | undefined): string | null => (path === undefined ? null : place(path));

function assumptionsOf({ configuration, project }: Session): Diagnosis['assumptions'] {
  const ofSite = project
    .assumptions()
    .map(({ name, message, isConfirmed }) => ({ name, message, confirmed: isConfirmed }));
  if (configuration.settings.puppetVersion !== undefined) return ofSite;
  const message = 'the server is as strict as Puppet 8; set `puppet_version: 7` in pplint.yaml if it is not';
  return [...ofSite, { name: 'puppet_version', message, confirmed: false }];
}

export function diagnose(session: Session, configFile: string | undefined, coverage: Coverage): Diagnosis {
  const { project, configuration } = session;
  const hiera = project.hiera.config();
  const thirdParty = project.modules().filter(({ directory }) => project.isThirdParty(directory)).length;
  const { realFacts } = project.entryPoints();
  return {
    root: place(project.root),
    kind: project.kind,
    modulepath: project.modulepath().map(place),
    modules: { own: project.modules().length - thirdParty, thirdParty },
    mainManifests: project.mainManifests().map(place),
    hieraConfig: placeOrNull(hiera?.origin === 'inferred' ? undefined : hiera?.path),
    hieraOrigin: hiera?.origin ?? null,
    enc: placeOrNull(configuration.projectOptions.enc),
    facts:
      realFacts.source === undefined ? null : { path: place(realFacts.source), nodes: realFacts.index().files.size },
    settings: {
      file: placeOrNull(configFile),
      presets: configuration.presets,
      rules: configuration.enabledRules.length,
      puppetVersion: configuration.settings.puppetVersion ?? null,
    },
    ...coverage,
    blindSpots: coverage.blindSpots.map(({ at, ...spot }) => ({
      ...spot,
      path: placeOrNull(at?.path),
      line: (at && project.text(at.path)?.lines.lineAt(at.start)) ?? null,
    })),
    assumptions: assumptionsOf(session),
  };
}
