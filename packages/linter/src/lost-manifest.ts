// One revision cannot tell a main manifest that is gone from a site that an ENC classifies. Two can.
import { walk } from '@pplint/grammar';
import type { Project, SourceFile } from '@pplint/project';
import type { Finding } from './finding.ts';
import type { CheckResult, Linter } from './linter.ts';
import { toFinding } from './to-finding.ts';

const RULE = 'missing_file';
const INCLUDES = /^(?:hiera_include|include|contain|require|create_resources)$/;

function declaresSomething(file: SourceFile): boolean {
  let declares = false;
  walk(file.tree, (node) => {
    declares ||= node.type === 'Resource' || (node.type === 'Name' && INCLUDES.test(node.value));
  });
  return declares;
}

/** A manifest that gave nodes something, unless `manifest` rightly names one on the server in its place. */
function lostFrom(before: Project, now: Project): SourceFile | undefined {
  return before
    .mainManifests()
    .flatMap((path) => before.source(path) ?? [])
    .find((file) => (!now.inputs.kind(file.path) || now.settingFaults().length > 0) && declaresSomething(file));
}

/** An error for each environment that had a main manifest in every earlier revision, and has none in the checked one. */
export async function lostMainManifests(site: CheckResult, earlier: () => readonly Linter[]): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { project, configuration } of site.sessions) {
    if (project.kind !== 'environment' || project.mainManifests().length > 0 || project.hasEnc()) continue;
    const before = await Promise.all(earlier().map((linter) => linter.session(project.root)));
    const lost = before.map((old) => lostFrom(old.project, project));
    const file = lost.includes(undefined) ? undefined : lost[0];
    const enabled = file && configuration.rulesFor(file.path).find(({ rule }) => rule.name === RULE);
    if (!enabled) continue;
    const message = 'this change leaves no main manifest, so nodes lose all that this one gives them';
    const help = 'keep it where Puppet looks; if an ENC classifies the nodes, leave an empty one';
    findings.push(toFinding({ at: { start: 0, end: 0 }, message, help }, enabled, () => file));
  }
  return findings;
}
