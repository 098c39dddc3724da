import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { completion } from './completion/index.ts';
import { findingsOf } from './findings.ts';
import { hover } from './hover.ts';
import { survey } from './survey.ts';
import { open } from './test-support/cursor.ts';

test('a thousand edits leave no old syntax trees behind', async () => {
  const { editor, session, path } = await open({ 'site/web/manifests/init.pp': '‸' });
  const trees = [];
  for (let edit = 0; edit < 1000; edit++) {
    // Each name is new, and Puppet looks for it in this very file.
    const text = `class web { include web::name${edit} }`;
    editor.apply({ kind: 'text', path, text });
    findingsOf({ session }, path);
    completion(session, path, text.length - 2);
    hover(session, path, text.length - 2);
    if (edit % 50 === 0) for await (const step of survey(editor)) expect(step.kind).not.toBe('failure');
    trees.push(new WeakRef(session.project.source(path).tree));
  }
  await nextTurn();
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  expect(trees.filter((tree) => tree.deref()).length).toBeLessThan(10);
});

test('a fault shared with an installed module stays in our code while that module is open', async () => {
  const installed = 'modules/vendored/manifests/init.pp';
  const { editor, path, text } = await open({
    [installed]: "‸class vendored { package { 'a': } }",
    'site/role/manifests/web.pp': "class role::web { package { 'a': }\n include vendored }",
  });
  const folder = { path: '/repo', checkClosedFiles: true };
  editor.apply({ kind: 'folders', folders: [folder], others: folder });
  editor.apply({ kind: 'text', path, text });
  const places = [];
  for await (const { findings = [] } of survey(editor)) {
    places.push(...findings.filter(({ rule }) => rule === 'duplicate_declaration').map((finding) => finding.path));
  }
  expect(places).toEqual(['/repo/site/role/manifests/web.pp']);
});

test('an open file hears of a fault before the other nodes are evaluated', async () => {
  const { editor, path, text } = await open({
    'manifests/site.pp': "‸node a { notify { ['x', 'x']: } }\nnode b { notify { 'y': } }",
  });
  editor.apply({ kind: 'text', path, text });
  const steps = [];
  for await (const step of survey(editor)) steps.push(step);
  const early = steps.findIndex(
    ({ kind, findings }) => kind === 'open' && findings[0].rule === 'duplicate_declaration',
  );
  expect(steps[early].isFinal).toBe(false);
  expect(steps[early + 1].kind).toBe('progress');
  expect(steps.findLast(({ kind }) => kind === 'open')).toMatchObject({
    isFinal: true,
    findings: [{ rule: 'duplicate_declaration' }],
  });
});
