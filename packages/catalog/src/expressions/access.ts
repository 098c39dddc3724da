import { structOf } from '@pplint/analysis';
import type { Access } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import type { Frame } from '../body/frame.ts';
import { indexInto, itemAt } from '../body/items.ts';
import { checkItems, checkValues, type WhyRefused } from '../body/refusals.ts';
import { factsAlong } from '../body/variables.ts';
import { attributeOf } from '../functions/defined.ts';
import { choose, expand, hasChoice, mapOptions } from '../values/choices.ts';
import { forEachOption } from '../values/derive.ts';
import { describe, is, isNot } from '../values/sorts.ts';
import { MAY, typeNameOf, typeOf } from '../values/types.ts';
import { Choice, DataType, Hash, isKnown, isTitle, List, Reference, UNSURE, type Value } from '../values/value.ts';
import { evaluate } from './evaluate.ts';
import { evaluateItems } from './literals.ts';
import { asTypeName, indexing } from './operands.ts';

/** `File['/a']` is a reference, and with several titles an array of them. */
function references(frame: Frame, type: string, titles: Value, node: Access): Value {
  if (titles === undefined) return undefined;
  if (titles instanceof List)
    return new List(
      titles.items.flatMap((title) => (title === undefined ? [] : [references(frame, type, title, node)])),
    );
  if (hasChoice(titles)) {
    const options = titles instanceof Choice ? titles.options : expand(frame, titles);
    return choose(
      frame,
      options.map(({ when, value }) => ({ when, value: references(frame, type, value, node) })),
    );
  }
  const title = isTitle(titles) ? titles : frame.unknown();
  return new Reference(
    type,
    type === 'class' && typeof title === 'string' ? normalName(title) : title,
    frame.locate(node),
  );
}

const asTitleOf =
  (type: string): WhyRefused =>
  (title) => {
    const isType = title instanceof Reference || title instanceof DataType;
    if (
      isType
        ? type === 'class' && title instanceof DataType
        : !isNot(title, MAY.undef | MAY.string | MAY.array | MAY.other)
    )
      return undefined;
    const help =
      title instanceof Reference ? 'it is a reference already' : is(title, MAY.integer) ? 'quote it' : undefined;
    return { message: `the title in a reference must be a String, not ${describe(title)}`, help };
  };

function checkedReferences(frame: Frame, type: string, titles: Value, node: Access): Value {
  // What is not seen may be a data type, which takes other things.
  if (typeof titles !== 'string' && (type === 'class' || frame.definitions.findType(type).status === 'found'))
    checkItems(frame, 'declaration', node, titles, asTitleOf(type));
  return references(frame, type, titles, node);
}

function accessType(frame: Frame, name: string, keys: readonly Value[], node: Access): Value {
  const titles = (from: number): Value => (keys.length === from + 1 ? keys[from] : new List(keys.slice(from)));
  if (name === 'resource') {
    checkValues(frame, 'declaration', node, [keys[0]], asTypeName);
    return mapOptions(frame, keys[0], (key) => {
      const typeName = typeNameOf(key);
      if (typeName === undefined) return frame.unknown();
      return keys.length === 1
        ? new DataType({ kind: 'resource', typeName })
        : checkedReferences(frame, typeName, titles(1), node);
    });
  }
  if (name === 'class' || !frame.project.builtins().dataTypes.has(name))
    return checkedReferences(frame, name, titles(0), node);
  const [members] = keys;
  // Its keys may be types, which the type of a hash would not keep.
  if (name === 'struct' && members instanceof Hash && [...members.entries].flat().every(isKnown))
    return new DataType(structOf(Array.from(members.entries, ([key, type]) => [typeOf(key), typeOf(type)])));
  return keys.every(isKnown) ? new DataType(frame.analysis.namedType(name, keys.map(typeOf))) : frame.unknown();
}

/** Of real facts it reads only the part that the keys, and then those `further`, lead to. */
function evaluateTarget(frame: Frame, { target, keys: [key, more] }: Access, further: readonly string[]): Value {
  if (!frame.policy.hasFacts || key?.type !== 'String' || more) return evaluate(frame, target);
  const keys = [key.value, ...further];
  if (target.type === 'Access') return evaluateAccess(frame, target, keys);
  const isFacts = target.type === 'Variable' && (target.name === 'facts' || target.name === '::facts');
  return isFacts ? factsAlong(frame, keys) : evaluate(frame, target);
}

/** With several keys, a hash gives the values that are set. */
function valuesAt(frame: Frame, hash: Hash, keys: readonly Value[]): Value {
  const found = keys.map((key) => itemAt(frame, hash, key));
  return keys.length > 1 && found.every(isKnown) ? new List(found.filter((it) => it !== undefined)) : frame.unknown();
}

const NO_KEYS: readonly string[] = [];

export function evaluateAccess(frame: Frame, node: Access, further = NO_KEYS): Value {
  const isType = node.target.type === 'TypeName';
  const target = isType ? undefined : evaluateTarget(frame, node, further);
  const keys = evaluateItems(frame, node.keys);
  frame.node = node;
  if (!keys) return frame.unknown();
  if (node.target.type === 'TypeName') return accessType(frame, normalName(node.target.value), keys, node);
  const values = [target, ...keys];
  if (!(target instanceof Hash) && checkValues(frame, 'operation', node, values, indexing)) return frame.unknown();
  return forEachOption(frame, values, ([whole, ...parts]) => {
    if (whole instanceof DataType) {
      const name = typeNameOf(whole);
      return name === undefined ? frame.unknown() : accessType(frame, name, parts, node);
    }
    if (whole instanceof Reference && parts.length === 1) return attributeOf(frame, whole, parts[0]);
    if (parts.length === 1) return itemAt(frame, whole, parts[0]);
    if (whole instanceof Hash) return valuesAt(frame, whole, parts);
    const result = indexInto(whole, ...parts);
    if (result === UNSURE) return frame.unknown();
    return typeof whole === 'string' ? frame.madeFrom([whole], result) : result;
  });
}
