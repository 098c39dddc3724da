import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Unknown } from '../values/value.ts';
import { not } from './condition.ts';
import { Conditions } from './conditions.ts';

const { formula } = fc.letrec((tie) => ({
  formula: fc.oneof({ maxDepth: 5 }, fc.nat(5), fc.tuple(fc.boolean(), tie('formula'), tie('formula'))),
}));

test('what is likely is what is certain, given that nothing unlikely holds', () => {
  const property = fc.property(formula, (tree) => {
    const conditions = new Conditions();
    const atoms = Array.from({ length: 6 }, (_, index) => {
      const subject = new Unknown(`u${index}`, undefined, index + 1, index);
      if (index % 3 === 0) subject.fact = { name: `f${index}`, group: 'custom' };
      if (index % 3 === 1) return conditions.unlikely(subject);
      return conditions.ask(subject, 'test', () => ({ decide: () => undefined, describe: () => '' }));
    });
    const build = (node) => {
      if (typeof node === 'number') return atoms[node];
      const both = conditions.and(build(node[1]), build(node[2]));
      return node[0] ? not(both) : both;
    };
    const condition = build(tree);
    const unlikely = conditions.or(atoms[1], atoms[4]);
    expect(conditions.forLikely(condition)).toBe(conditions.forCertain(conditions.or(condition, unlikely)));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
