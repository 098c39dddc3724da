// One catalog of Puppet's beside pplint's.

/** What is said of one thing: `verdict` is right, unknown or wrong. `cause` groups those that are not right. */
const claim = (measure, verdict, what, cause) => ({ measure, verdict, what, cause });

const BUILT_IN = new Set(['stage[main]', 'class[main]', 'class[settings]']);
/** Compared as edges. */
const RELATIONS = new Set(['before', 'require', 'notify', 'subscribe']);

const keyOfReference = (reference) => reference.replace(/^class\[.*|^[^[]+/is, (part) => part.toLowerCase());
const keyOf = ({ type, title }) => keyOfReference(`${type}[${title}]`);
const isObject = (value) => typeof value === 'object' && value !== null;
const isOpaque = (value) => isObject(value) && ('__opaque' in value || Object.values(value).some(isOpaque));

function isSame(theirs, ours) {
  if (typeof theirs === 'string' && typeof ours === 'string' && theirs.startsWith('Class['))
    return keyOfReference(theirs) === keyOfReference(ours);
  if (!isObject(theirs) || !isObject(ours)) return theirs === ours;
  const keys = Object.keys(theirs);
  const hasShape = Array.isArray(theirs) === Array.isArray(ours) && String(keys) === String(Object.keys(ours));
  return hasShape && keys.every((key) => isSame(theirs[key], ours[key]));
}

/** Both, from just before they part. */
function difference(theirs, ours) {
  const [a, b] = [theirs, ours].map((value) => JSON.stringify(value) ?? 'not set');
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const from = Math.max(0, at - 30);
  return `Puppet ${a.slice(from, at + 70)}, pplint ${b.slice(from, at + 70)}`;
}

/** The first unknown in a value as pplint prints it: its outermost call, if it is one. */
function causeIn(text) {
  const code = text.startsWith('"')
    ? (/\$\{[^}\n]*/.exec(text)?.[0] ?? text)
    : text.replaceAll(/'(?:\\.|[^'\\])*'/gs, "''");
  return /[\w:]+\(/.exec(code)?.[0].concat(')') ?? code.slice(0, 60);
}

function* resourceClaims(theirs, ours) {
  for (const key of theirs.keys())
    yield claim('resources', ours.has(key) ? 'right' : 'unknown', key, key.split('[')[0]);
  for (const [key, { certain }] of ours)
    if (certain && !theirs.has(key)) yield claim('resources', 'wrong', `${key} is certain, and Puppet has none`);
}

function* valueClaims(theirs, ours, rendered) {
  const texts = rendered.filter((text) => text.trim() !== '');
  for (const [key, attributes] of theirs) {
    const resource = ours.get(key);
    const names = new Set([...Object.keys(attributes), ...(resource?.attributes.keys() ?? [])]);
    for (const name of names) {
      const expected = attributes[name];
      if (RELATIONS.has(name) || isOpaque(expected)) continue;
      const { text, value } = resource?.attributes.get(name) ?? {};
      const isRendered =
        name === 'content' && typeof expected === 'string' && texts.some((it) => expected.includes(it));
      const measure = key.startsWith('class[') ? 'class parameters' : isRendered ? 'templates' : 'values';
      const what = `${key}.${name}`;
      // Puppet leaves out a namevar that repeats the title.
      if (expected === undefined && (value === undefined || value === null || value === resource.title)) continue;
      if (value !== undefined && isSame(expected, value)) yield claim(measure, 'right', what);
      else if (value !== undefined && resource.certain)
        yield claim(measure, 'wrong', `${what}: ${difference(expected, value)}`);
      else {
        const cause = !resource ? 'no such resource' : text === undefined ? `no attribute ${name}` : causeIn(text);
        yield claim(measure, 'unknown', `${what} = ${text?.slice(0, 200).replaceAll('\n', '\\n')}`, cause);
      }
    }
  }
}

function* edgeClaims(theirs, catalog) {
  const ours = new Map();
  for (const { from, to, certain } of catalog.edges) {
    const key = `${keyOf(from)} -> ${keyOf(to)}`;
    ours.set(key, ours.get(key) || (certain && from.titleKnown && to.titleKnown));
  }
  const expected = new Set();
  for (const [from, to, isAutomatic] of theirs) {
    const key = `${keyOfReference(from)} -> ${keyOfReference(to)}`;
    expected.add(key);
    const types = `${from.split('[')[0]} -> ${to.split('[')[0]}`;
    yield claim(isAutomatic ? 'automatic edges' : 'edges', ours.has(key) ? 'right' : 'unknown', key, types);
  }
  for (const [key, certain] of ours)
    if (certain && !expected.has(key)) yield claim('edges', 'wrong', `${key} is certain, and Puppet has none`);
}

const FAULTS =
  `duplicate unresolved cycle override operation declaration missingParameter unknownParameter parameterType
  attributeValue arguments unknownVariable reassignment unknownClass unknownType unknownFunction stop missingKey
  interpolation refusedLookup missingTemplate`.split(/\s+/);

export function* compare({ resources, rendered, edges }, catalog) {
  const theirs = new Map(resources.map(([type, title, attributes]) => [keyOf({ type, title }), attributes]));
  const named = catalog.resources.filter(({ titleKnown, form }) => titleKnown && form === 'regular');
  const ours = new Map(named.map((resource) => [keyOf(resource), resource]));
  for (const key of BUILT_IN) for (const side of [theirs, ours]) side.delete(key);
  for (const { kind, proven, at } of FAULTS.flatMap((each) => catalog.faults(each)))
    if (proven) yield claim('resources', 'wrong', `false error: ${kind} in ${at.path} at offset ${at.start}`);
  yield* resourceClaims(theirs, ours);
  yield* valueClaims(theirs, ours, rendered);
  yield* edgeClaims(edges, catalog);
}
