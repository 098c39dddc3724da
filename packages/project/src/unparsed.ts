import { limitOf } from '@pplint/grammar';
import type { BlindSpot } from './blind-spot.ts';
import { relativePath } from './paths.ts';
import type { Project } from './project-interface.ts';

/** For code or data that is beyond a limit of ours, and for data that does not parse. */
export function whyUnparsed(project: Project, path: string): BlindSpot | undefined {
  const subject = relativePath(project.root, path);
  const at = { path, start: 0, end: 0 };
  const code = /\.e?pp$/.test(path) ? project.source(path) : undefined;
  // To ask Hiera takes finding its hierarchy, which a check of one manifest has no other need of.
  const isInHiera = !/\.(?:e?pp|e?rb)$/.test(path) && project.hiera.sourcesAt(path).length > 0;
  const isData = isInHiera || /^(?:hieraConfig|task|yamlPlan)$/.test(project.fileKind(path) ?? '');
  const data = isData ? project.data(path) : undefined;
  const limit = code ? limitOf(code)?.message : data?.beyondLimit;
  if (limit) return { kind: 'limit', subject, message: `${subject} is not read: ${limit}`, help: 'split it up', at };
  if (!data || data.readable) return undefined;
  const message = `${subject} does not parse, so its data is not known`;
  return { kind: 'file', subject, message, help: `\`pplint check ${subject}\` shows the error`, at };
}
