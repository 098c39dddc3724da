import { walk } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/common';
import type { Project } from '@pplint/project';

const MAY_OVERRIDE =
  /\|>>?\s*\{|^[ \t]*(?:::)?[A-Z][\w:]*\[[^]{0,500}?\]\s*\{|[{;][ \t]*(?:::)?[A-Z][\w:]*\[.*\]\s*\{/m;

/** Which attributes of which types the project's collectors and overrides set. */
export function overrideIndex(
  project: Project,
  paths: () => readonly string[],
): (typeName: string, attribute: string) => boolean {
  const inFile = project.inputs.memo((path: string) => {
    const text = project.inputs.read(path);
    const file = typeof text === 'string' && MAY_OVERRIDE.test(text) ? project.source(path) : undefined;
    const keys: string[] = [];
    if (!file) return keys;
    walk(file.tree, (node) => {
      if (node.type !== 'Collector' && node.type !== 'ResourceOverride') return;
      const target = node.type === 'Collector' ? node.resourceType : node.target;
      const type = target.type === 'Access' ? target.target : target;
      if (type.type !== 'TypeName') return;
      for (const { name } of node.attributes) keys.push(`${normalName(type.value)} ${name.value}`);
    });
    return keys;
  });
  const all = project.inputs.lazy(() => new Set(paths().flatMap(inFile)));
  return (typeName, attribute) => all().has(`${typeName} ${attribute}`) || all().has(`${typeName} *`);
}
