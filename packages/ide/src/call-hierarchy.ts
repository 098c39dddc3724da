import type { Declared, Reference, Use } from '@pplint/analysis';
import type { Range } from '@pplint/grammar';
import { baseName, type Location, type SourceFile } from '@pplint/project';
import { type Code, found, locationIn, sourceAt, touches } from './code.ts';
import { definition } from './definition.ts';
import { displayName } from './symbols.ts';

/** A definition, or the code of a file outside any. */
export interface Caller extends Location {
  readonly name: string;
  readonly kind: Declared['kind'] | 'file';
  readonly nameRange: Range;
}

/** `sites` are in the file that does the including. */
export interface Calls {
  readonly other: Caller;
  readonly sites: readonly Range[];
}

const CALLING_USES = new Set<Use>(['include', 'contain', 'require', 'inherits', 'declare', 'call']);

const isCall = ({ kind, use, computed }: Reference): boolean =>
  !computed && kind !== 'resource' && kind !== 'parameter' && CALLING_USES.has(use);

function callerOf({ path, text }: SourceFile, declared: Declared | undefined): Caller {
  if (!declared)
    return { path, start: 0, end: text.length, name: baseName(path), kind: 'file', nameRange: { start: 0, end: 0 } };
  const { start, end, kind, node } = declared;
  return { ...locationIn(path, node), name: displayName(declared), kind, nameRange: { start, end } };
}

function declaredAt(code: Code, path: string, offset: number): { file: SourceFile; declared: Declared } | undefined {
  const file = sourceAt(code, path);
  const declared = file && code.analysis.definitions(file).find((one) => touches(one, offset));
  return declared && { file, declared };
}

function callersAt(code: Code, locations: readonly Location[]): Caller[] {
  return locations.flatMap(({ path, start }) => {
    const at = declaredAt(code, path, start);
    return at ? [callerOf(at.file, at.declared)] : [];
  });
}

function grouped(calls: readonly { other: Caller; site: Range }[]): Calls[] {
  const groups = new Map<string, { other: Caller; sites: Range[] }>();
  for (const { other, site } of calls) {
    const key = `${other.nameRange.end} ${other.path}`;
    if (!groups.has(key)) groups.set(key, { other, sites: [] });
    groups.get(key)!.sites.push({ start: site.start, end: site.end });
  }
  return [...groups.values()];
}

export function hierarchyRoots(code: Code, path: string, offset: number): Caller[] {
  return callersAt(code, definition(code, path, offset)?.locations ?? [{ path, start: offset, end: offset }]);
}

/** Who includes, declares, inherits or calls the definition whose name is at the offset. */
export function incomingCalls(code: Code, path: string, offset: number): Calls[] {
  const { kind, name = '' } = declaredAt(code, path, offset)?.declared ?? {};
  if (kind === undefined || kind === 'node') return [];
  const uses = code.analysis.findReferences({ kind, name }).filter(({ reference }) => isCall(reference));
  return grouped(
    uses.map(({ file, reference }) => ({
      other: callerOf(
        file,
        code.analysis.definitions(file).find(({ node }) => node === reference.within),
      ),
      site: reference,
    })),
  );
}

export function outgoingCalls(code: Code, path: string, offset: number): Calls[] {
  const file = sourceAt(code, path);
  const within = declaredAt(code, path, offset)?.declared.node;
  const uses = file ? code.analysis.references(file).filter((one) => one.within === within && isCall(one)) : [];
  return grouped(
    uses.flatMap((site) => callersAt(code, found(code.analysis.locate(site)) ?? []).map((other) => ({ other, site }))),
  );
}
