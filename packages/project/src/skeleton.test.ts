import { parse, walk } from '@pplint/grammar';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Skeleton } from './skeleton.ts';

const skeletonOf = (text) => new Skeleton(text, 'manifest');

test.each([
  ['# above\n\nnotice( 1 )  # beside\n', 'notice( 1 )'],
  ['a {\r\n\t# inside\r\n\tb:   c => "x  # y" }', 'a {\nb: c => "x  # y" }'],
  ['$a = @(END)  # beside\n\n  # text\n  | END\n\n$b = 1', '$a = @(END)\n\n  # text\n  | END\n$b = 1'],
  ['$a /* b */[1]', '$a /* b */[1]'],
  ['# nothing\n', ''],
])('the skeleton of %j', (text, skeleton) => {
  expect(skeletonOf(text).text).toBe(skeleton);
});

test.each([
  ['$a[1]', '$a [1]'],
  ['notice (1)', 'notice\n(1)'],
  ["'a b'", "'a  b'"],
  ['$a = @(E)\n x\nE\n', '$a = @(E)\n  x\nE\n'],
  ['$a = @(E)\nx\nE\n', '$a = @(E)\n\nx\nE\n'],
])('%j and %j have different skeletons', (one, other) => {
  expect(skeletonOf(one).text).not.toBe(skeletonOf(other).text);
});

/** `~` is a gap within a line, and `¶` one with a line break. */
const CODE =
  `class a~(String~$b~=~"x \${c[ 1 ]} # y")~{¶$d~=~[1,¶$b[0]~/~2]¶notice¶(3)¶if~$d~=~~/a #/~{~f~{~'t':¶g~=>~@(E),¶`
    .replace('=~~', '=≈~')
    .concat(' text\n |E\n}~}¶}');

const spaced = fc.infiniteStream(fc.nat(3)).map((choices) =>
  CODE.replaceAll(/@\(E\),¶|[~¶≈]/g, (sign) => {
    const choice = choices.next().value;
    if (sign === '≈') return '~';
    if (sign === '~') return [' ', '  ', '\t', ' \t '][choice];
    if (sign === '¶') return ['\n', '\r\n  ', ' # a [ remark\n', '\n\n# one\n  # two\n'][choice];
    return choice % 2 ? '@(E), # beside\n' : '@(E),\n';
  }),
);

function nodesOf(text) {
  const { tree, errors } = parse(text, 'manifest');
  expect(errors.filter(({ code }) => code.includes('syntax'))).toEqual([]);
  const nodes = [];
  walk(tree, ({ type, start, end }) => void nodes.push({ type, start, end }));
  return nodes.slice(1);
}

test('anchors lead from each node to the same node, however the code is spaced', () => {
  const property = fc.property(spaced, spaced, (before, after) => {
    const [from, to] = [skeletonOf(before), skeletonOf(after)];
    expect(from.text).toBe(to.text);
    const moved = (offset) => to.offsetOf(from.anchorOf(offset));
    const nodes = nodesOf(before).map(({ type, start, end }) => ({ type, start: moved(start), end: moved(end) }));
    expect(nodes.length).toBeGreaterThan(20);
    expect(nodes).toEqual(nodesOf(after));
  });
  fc.assert(property, { seed: 13, numRuns: 100 });
});

test('an offset in a comment has no anchor', () => {
  expect(skeletonOf('a # remark\nb').anchorOf(5)).toBeUndefined();
});
