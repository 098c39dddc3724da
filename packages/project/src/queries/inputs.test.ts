import { expect, test } from 'vitest';
import { Inputs } from './inputs.ts';
import { MemoryHost } from '../memory-host.ts';

function counting() {
  const host = new MemoryHost({ '/r/a': 'one', '/r/b': 'two' });
  const inputs = new Inputs(host);
  const computed = [];
  const textOf = inputs.memo((name) => {
    computed.push(name);
    const text = inputs.read(`/r/${name}`);
    return typeof text === 'string' ? text : '-';
  });
  const all = inputs.lazy(() => ['a', 'b', 'c'].map(textOf).join());
  return { host, inputs, computed, all };
}

test('an edit redoes only what read the file', () => {
  const { host, inputs, computed, all } = counting();
  expect(all()).toBe('one,two,-');
  host.files.set('/r/b', 'three');
  inputs.edited('/r/b');
  inputs.edited('/r/a');
  expect(all()).toBe('one,three,-');
  expect(computed).toEqual(['a', 'b', 'c', 'b']);
});

test('a new file redoes what looked for it in vain', () => {
  const { host, inputs, all } = counting();
  all();
  host.files.set('/r/c', 'new');
  inputs.refresh();
  expect(all()).toBe('one,two,new');
});

test('a result knows the inputs of the cached results that it used', () => {
  const { inputs, all } = counting();
  all();
  expect(inputs.inputsOf(inputs.track(all)).map(({ path }) => path)).toEqual(['/r/a', '/r/b', '/r/c']);
});
