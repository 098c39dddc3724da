import { createSyntaxDiagramsCode, getLookaheadPaths, LLkLookaheadStrategy } from 'chevrotain';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { groupBy } from '../../../packages/base/src/collections.ts';
import { lex } from '../lexer/lex.ts';
import { Any, T } from '../lexer/terminals.ts';
import { damagedCase, syntaxCases } from '../test-support/cases.ts';
import { FastGrammar } from './fast-engine.ts';
import { Grammar } from './grammar.ts';
import { Stopped } from './recovery.ts';

const stock = new Grammar();
const validCases = syntaxCases.filter(({ ok }) => ok);

function outcome(grammar, { source, dialect }, lenient) {
  const scanner = lex(source, dialect, lenient);
  try {
    return JSON.stringify([grammar.run(scanner), scanner.problems]);
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    return JSON.stringify(error.problem);
  }
}

const membersOf = (type) => Object.values(T).filter((each) => each === type || each.CATEGORIES.includes(type));

test('Chevrotain finds no fault in the grammar', () => {
  // Only its validation needs Node 22.
  if (!Object.groupBy) {
    Object.groupBy = (items, keyOf) => Object.fromEntries(groupBy(items, keyOf));
    onTestFinished(() => delete Object.groupBy);
  }
  expect(() => new Grammar({ skipValidations: false })).not.toThrow();
});

test("the fast engine gives the trees and errors of Chevrotain's own", () => {
  const fast = new FastGrammar();
  const agrees = (code) => {
    for (const lenient of [false, true]) expect(outcome(fast, code, lenient)).toBe(outcome(stock, code, lenient));
  };
  const deep = { source: `${'f(1, '.repeat(120)}[1 2]${')'.repeat(120)}`, dialect: 'manifest' };
  [...syntaxCases, deep].forEach(agrees);
  fc.assert(fc.property(damagedCase, agrees), { seed: 1, numRuns: Number(process.env.FUZZ_ROUNDS ?? 3000) });
});

test("Chevrotain's own lookahead reads valid code alike, and recovery takes no token of it", () => {
  const plain = new Grammar({ lookaheadStrategy: new LLkLookaheadStrategy({ maxLookahead: 1 }) });
  const skipped = vi.spyOn(plain, 'advance');
  for (const code of validCases) {
    expect(outcome(plain, code, false), code.source).toBe(outcome(stock, code, false));
    expect(skipped, code.source).not.toHaveBeenCalled();
  }
});

test('the terminals that recovery takes to start an expression are those that do', () => {
  const rule = stock.getGAstProductions().statements;
  const [paths] = getLookaheadPaths({ rule, prodType: 'Option', occurrence: 0, maxLookahead: 1 });
  expect(new Set(paths.flat().flatMap(membersOf))).toEqual(
    new Set(Object.values(T).filter((it) => it.startsExpression)),
  );
});

test('docs/grammar.html is current', async () => {
  const categories = Object.values(Any).map((category) => {
    const choices = membersOf(category).map(({ name }) => ({
      type: 'Alternative',
      definition: [{ type: 'Terminal', name, label: name }],
    }));
    return { type: 'Rule', name: category.name, definition: [{ type: 'Alternation', definition: choices }] };
  });
  // A category is drawn as a rule, so that it links to its members.
  const grammar = JSON.parse(JSON.stringify([...stock.getSerializedGastProductions(), ...categories]), (key, part) => {
    if (key === 'idx' || key === 'orgText') return undefined;
    const isCategory = part?.type === 'Terminal' && categories.some(({ name }) => name === part.name);
    return isCategory ? { type: 'NonTerminal', name: part.name } : part;
  });
  const resourceBase = '../node_modules/chevrotain/diagrams/';
  const page = createSyntaxDiagramsCode(grammar, { resourceBase, css: `${resourceBase}diagrams.css` });
  await expect(page).toMatchFileSnapshot('../../../docs/grammar.html');
});
