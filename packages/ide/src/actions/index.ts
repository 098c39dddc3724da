import type { Range } from '@pplint/grammar';
import type { Finding, Session } from '@pplint/linter';
import { overlaps, sourceAt } from '../code.ts';
import { replacement } from '../text-change.ts';
import { addParameters } from './add-parameters.ts';
import { createDefinition } from './create-definition.ts';
import { ignoreLine } from './ignore.ts';
import type { Action } from './model.ts';

function fixOf(finding: Finding): Action[] {
  const { fix, path } = finding;
  if (!fix) return [];
  const title = fix.safety === 'unsafe' ? `${fix.title} (may change behaviour)` : fix.title;
  return [{ title, finding, isPreferred: fix.safety === 'safe', edits: fix.edits.map((edit) => ({ ...edit, path })) }];
}

/** `findings` are the file's. Those that mend come before those that hide. */
export function quickFixes(session: Session, path: string, range: Range, findings: readonly Finding[]): Action[] {
  const here = findings.filter((finding) => overlaps(finding, range));
  const file = sourceAt(session, path);
  const indent = ' '.repeat(session.settingsFor(path).indentWidth);
  // An editor lists first the actions that answer a finding.
  const answering = (rules: RegExp, actions: Action[] = []): Action[] =>
    actions.map((action) => ({ ...action, finding: here.find(({ rule }) => rules.test(rule)) }));
  const others = [
    ...answering(/^missing_parameter$/, file && addParameters(session, file, range, indent)),
    ...answering(/^unknown_/, file && createDefinition(session, file, range, indent)),
    ...here.flatMap((finding) => ignoreLine(session, finding).map((action) => ({ ...action, finding }))),
  ];
  const ending = session.project.text(path)?.text.includes('\r\n') ? '\r\n' : '\n';
  const distinct = [
    ...new Map(others.map((action) => [JSON.stringify([action.title, action.edits]), action])).values(),
  ];
  return [
    ...here.flatMap(fixOf),
    ...distinct.map((action) => ({
      ...action,
      edits: action.edits.map((edit) => ({ ...edit, text: edit.text.replaceAll('\n', ending) })),
    })),
  ];
}

/** What `pplint --fix` would do to the file. It leaves other people's files alone, since it runs on every save. */
export function fixAll(session: Session, path: string): Action | undefined {
  const fixed = session.isOwn(path) && session.wants(path) ? session.fix(path, false) : undefined;
  const edit = fixed && replacement(session.project.text(path)!.text, fixed.text);
  return edit && { title: 'Fix all safely fixable problems', edits: [{ ...edit, path }] };
}
