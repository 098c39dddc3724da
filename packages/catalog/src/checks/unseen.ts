// Whether the part of a catalog that is not seen is likely to have a resource. If not, a reference to it gets a warning.
import { FileSecrets, hidesValue } from '@pplint/analysis';
import { perObject } from '@pplint/base/collections';
import { NEVER } from '../logic/condition.ts';
import { textsIn } from '../values/texts.ts';
import { Hash, Text, type Value } from '../values/value.ts';
import { isSiteCode, isToldOf, mayBeOfAbsentModule, mayBeOfListedModule } from '../world/absent-modules.ts';
import { hiddenCodeOf } from '../world/hidden-code.ts';
import { withoutEndSlash } from '../world/table.ts';
import { manifestsOf, type World } from '../world/world.ts';
import { isInData, isMentionedIn, isOwnOrRare, isStray } from './mentions.ts';
import { builds, mayBuild, TELLING_LENGTH, textsOf } from './titles.ts';

const hiddenIn = perObject(hiddenCodeOf);

/** Whether the code that ran has the text as a value, from where it could get to a title that is not known. */
function isValueInCode(world: World, type: string, title: string): boolean {
  return [...manifestsOf(world)].some((file) => {
    const texts = textsOf(file);
    return texts.values.has(title) || builds(texts, type, title, texts.literals);
  });
}

/** Catalogs share the values of their data. */
const secretsInHash = perObject(({ entries }: Hash): string[] =>
  [...entries].flatMap(([name, item]) => secretsUnder(String(name), item)),
);

function secretsUnder(key: string, value: Value): string[] {
  if (hidesValue(key)) return textsIn(value).filter(({ length }) => length >= TELLING_LENGTH);
  return value instanceof Hash ? secretsInHash(value) : [];
}

const secretsOf = perObject((world: World) => {
  const inData = world.dataHits.flatMap(({ key, value }) => secretsUnder(key, value));
  const inCode = [...manifestsOf(world)].flatMap((file) => new FileSecrets(world.analysis, file).evident);
  return [...inData, ...inCode.map(({ text }) => text).filter(({ length }) => length >= TELLING_LENGTH)];
});

/** A search of the files is stored in the cache under what it seeks, so this is asked first. */
const holdsSecret = (world: World, title: string): boolean => secretsOf(world).some((text) => title.includes(text));

/** A title that is partly known could be it, or it is named after a module that is used and not installed. */
function isHintedAt(world: World, type: string, title: string): boolean {
  const names = world.table.types.get(type)?.vague ?? [];
  if (names.some((name) => name.title instanceof Text && mayBuild(name.title.parts, title))) return true;
  return hiddenIn(world).isAbsent && !isOwnType(world, type) && mayBeOfAbsentModule(world, title);
}

const isOwnType = (world: World, type: string): boolean =>
  type === 'class' || (world.definitions.findType(type).define !== undefined && isSiteCode(world, type));

/** Nothing points to a module that is not installed as the one that declares it. */
function isForeignToAbsentModules(world: World, type: string, title: string): boolean {
  if (isToldOf(world, title)) return false;
  if (type === 'class') return isSiteCode(world, title);
  return (
    isOwnType(world, type) || (!mayBeOfListedModule(world, type, title) && isOwnOrRare(world.project, type, title))
  );
}

/** The unseen code is known by its modules, and none of them has the title. The rest of the site does not count. */
export function isOutOfReach(world: World, type: string, written: string): boolean {
  const { project, table, conditions, gaps } = world;
  const { isAnywhere, modules, isAbsent, hasCalls } = hiddenIn(world);
  const title = withoutEndSlash(written);
  if (isAnywhere || isHintedAt(world, type, title) || holdsSecret(world, title)) return false;
  if (gaps.some(({ kind, subject }) => kind === 'exported' && subject === type)) return false;
  if ([...modules].some((module) => isMentionedIn(project, module, type, title))) return false;
  const hasVagueTitle = table.mayHave(conditions, type, title) !== NEVER;
  // Nearly every catalog has a file or package whose title is not known. For a rarer type, that is likely the one.
  if (hasVagueTitle && !world.definitions.findType(type).native) return false;
  if ((hasVagueTitle || hasCalls) && isValueInCode(world, type, title)) return false;
  if (type !== 'class' && isInData(project, title)) return false;
  return !isAbsent || isForeignToAbsentModules(world, type, title);
}

/** Whatever code of the site has run unseen, none has the title. */
export function isStrayTitle(world: World, type: string, title: string): boolean {
  if (type === 'class') return world.definitions.findClass(title).status === 'missing';
  if (isHintedAt(world, type, title) || holdsSecret(world, title)) return false;
  // Without a list of the modules that are not installed, one may declare any title. Then it takes a plain slip.
  const isListed = world.project.puppetfile() !== undefined;
  const mustBeSlip = hiddenIn(world).isAbsent && !(isListed && isForeignToAbsentModules(world, type, title));
  return isStray(world, type, title, mustBeSlip);
}
