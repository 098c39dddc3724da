import fc from 'fast-check';
import { expect, test } from 'vitest';
import { forEachChild, parse, toPn, walk } from './index.ts';
import { damagedCase, syntaxCases } from './test-support/cases.ts';

/** The promises that hold for every input. */
function faultOf(source, dialect) {
  const parsed = parse(source, dialect);
  const { tree, tokens, comments, errors, recovered } = parsed;
  const isInFile = ({ start, end }) => Number.isInteger(start) && start >= 0 && start <= end && end <= source.length;
  let fault;
  toPn(parsed);
  if (recovered && errors.length === 0) fault = 'recovered without an error';
  if (!errors.every(isInFile)) fault = 'an error lies outside the file';
  walk(tree, (node) => {
    if (!isInFile(node)) fault = `${node.type} lies outside the file`;
    let at = node.type === 'Heredoc' ? node.body.start : node.start;
    forEachChild(node, (child) => {
      if (child.start < at) fault = `${child.type} starts too early in ${node.type}`;
      at = child.end;
    });
    if (at > (node.type === 'Heredoc' ? node.body.end : node.end)) fault = `a child outgrows ${node.type}`;
  });

  let at = 0;
  for (const piece of [...tokens, ...comments].sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (piece.start < at) fault = `${piece.kind} overlaps`;
    if (piece.text !== source.slice(piece.start, piece.end)) fault = `${piece.kind} has the wrong text`;
    if (errors.length === 0 && source.slice(at, piece.start).trim() !== '') fault = `text before ${piece.kind} is lost`;
    at = piece.end;
  }
  return fault && `${fault}: ${JSON.stringify(source)}`;
}

test('the cases have sound ranges and lose no text', () => {
  expect(syntaxCases.flatMap(({ source, dialect }) => faultOf(source, dialect) ?? [])).toEqual([]);
});

test('so do seeded mutations of them', () => {
  const property = fc.property(
    damagedCase,
    ({ source, dialect }) => void expect(faultOf(source, dialect)).toBeUndefined(),
  );
  fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_ROUNDS ?? 5000) });
});
