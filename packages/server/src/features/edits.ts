import {
  type Action,
  type Change,
  fixAll,
  prepareRename,
  quickFixes,
  Refusal,
  relativePath,
  rename,
  withLayoutKept,
} from '@pplint/ide';
import {
  type CodeAction,
  CodeActionKind,
  CodeActionTriggerKind,
  type Command,
  type ServerCapabilities,
  type TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import type { Context, Subject } from '../context.ts';
import type { Diagnostics } from '../diagnostics.ts';
import type { Places } from '../places.ts';
import { showWarning } from '../show-warning.ts';
import { toDiagnostic } from '../to-diagnostic.ts';
import type { Insight } from './insight.ts';

const FIX_ALL = `${CodeActionKind.SourceFixAll}.pplint`;
const APPLY_EDIT = 'pplint.applyEdit';
const MAX_DOUBTS_SHOWN = 8;
const START = { line: 0, character: 0 };

function canApply({ client }: Context, { create, move }: Change): boolean {
  const operations = client.workspace?.workspaceEdit?.resourceOperations ?? [];
  return (!create || operations.includes('create')) && (!move || operations.includes('rename'));
}

function toWorkspaceEdit(
  { client, documents }: Context,
  places: Places,
  { edits, create, move }: Change,
): WorkspaceEdit {
  const byPath = new Map<string, TextEdit[]>();
  for (const edit of edits) {
    if (!byPath.has(edit.path)) byPath.set(edit.path, []);
    byPath.get(edit.path)!.push({ range: places.range(edit.path, edit), newText: edit.text });
  }
  if (!create && !move && !client.workspace?.workspaceEdit?.documentChanges) {
    return { changes: Object.fromEntries([...byPath].map(([path, textEdits]) => [places.uri(path), textEdits])) };
  }
  if (create) byPath.set(create.path, [{ range: { start: START, end: START }, newText: create.text }]);
  return {
    documentChanges: [
      ...(create ? [{ kind: 'create' as const, uri: places.uri(create.path) }] : []),
      ...[...byPath].map(([path, textEdits]) => ({
        textDocument: { uri: places.uri(path), version: documents.get(path)?.version ?? null },
        edits: textEdits,
      })),
      ...(move ? [{ kind: 'rename' as const, oldUri: places.uri(move.from), newUri: places.uri(move.to) }] : []),
    ],
  };
}

function renameAt(context: Context, subject: Subject, offset: number, newName: string): WorkspaceEdit {
  const { session, code, path, places } = subject;
  const change = withLayoutKept(session, rename(code, path, offset, newName));
  if (!canApply(context, change))
    throw new Refusal('The file has to move to its new name, and this editor cannot move files.');
  const doubts = change.doubts.map((doubt) => {
    const name = relativePath(code.project.root, doubt.path === change.move?.from ? change.move.to : doubt.path);
    return `${name}:${places.range(doubt.path, doubt).start.line + 1} (${doubt.reason})`;
  });
  if (doubts.length > 0) {
    const opening = 'The old name may still be used in';
    const rest =
      doubts.length > MAX_DOUBTS_SHOWN
        ? `, and ${doubts.length - MAX_DOUBTS_SHOWN} more places that the log lists`
        : '';
    showWarning(context.connection, `${opening} ${doubts.slice(0, MAX_DOUBTS_SHOWN).join(', ')}${rest}.`);
    context.connection.console.warn(`${opening}:\n${doubts.join('\n')}`);
  }
  context.renamedTexts.add(code, change);
  return toWorkspaceEdit(context, places, change);
}

export function serveEdits(context: Context, diagnostics: Diagnostics, insight: Insight): ServerCapabilities {
  const { connection, client } = context;
  // Such a client runs a command, and is then sent the edit.
  const needsCommands = !client.textDocument?.codeAction?.codeActionLiteralSupport && client.workspace?.applyEdit;
  const toCommand = ({ title, edit }: CodeAction): Command => ({ title, command: APPLY_EDIT, arguments: [edit] });
  if (needsCommands)
    context.commands.set(APPLY_EDIT, async ([edit]) => {
      await connection.workspace.applyEdit({ edit: edit as WorkspaceEdit });
      return null;
    });

  connection.onPrepareRename(
    context.handler(({ code, path, places }, { position }) =>
      places.range(path, prepareRename(code, path, places.offset(path, position))),
    ),
  );
  connection.onRenameRequest(
    context.handler((subject, { position, newName }) =>
      renameAt(context, subject, subject.places.offset(subject.path, position), newName),
    ),
  );

  connection.onCodeAction(
    context.handler((subject, { range, context: { only, triggerKind } }) => {
      const { session, path, places, configurationError } = subject;
      const isWanted = (kind: string): boolean => !only || only.some((asked) => `${kind}.`.startsWith(`${asked}.`));
      const toCodeAction = (kind: string, action: Action): CodeAction => ({
        title: action.title,
        kind,
        isPreferred: action.isPreferred,
        diagnostics: action.finding && [toDiagnostic(action.finding, places)],
        edit: toWorkspaceEdit(context, places, action),
      });
      const fixes = isWanted(CodeActionKind.QuickFix)
        ? quickFixes(session, path, places.offsets(path, range), diagnostics.findings(subject))
        : [];
      const isAutomatic = triggerKind === CodeActionTriggerKind.Automatic;
      // An editor asks at every move of the cursor, and fixing a whole file is too much work for that. A save asks by kind.
      const isAsked = only ? isWanted(FIX_ALL) && !(isAutomatic && context.renamedTexts.holds(path)) : !isAutomatic;
      const all = isAsked && configurationError === undefined ? fixAll(session, path) : undefined;
      const actions = [
        ...fixes.filter((fix) => canApply(context, fix)).map((fix) => toCodeAction(CodeActionKind.QuickFix, fix)),
        ...(all ? [toCodeAction(FIX_ALL, all)] : []),
      ];
      return [
        ...(needsCommands ? actions.map(toCommand) : actions),
        ...(only || isAutomatic ? [] : insight.actionsFor(subject)),
      ];
    }),
  );

  return {
    renameProvider: client.textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
    codeActionProvider: needsCommands || { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL] },
  };
}
