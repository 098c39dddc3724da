import { completion, documentation, type Proposal, type ProposalKind, signatureHelp } from '@pplint/ide';
import {
  type CompletionItem,
  CompletionItemKind,
  InsertTextFormat,
  type MarkupContent,
  type ServerCapabilities,
} from 'vscode-languageserver';
import type { Context } from '../context.ts';

const KINDS: Readonly<Record<ProposalKind, CompletionItemKind>> = {
  keyword: CompletionItemKind.Keyword,
  class: CompletionItemKind.Class,
  resourceType: CompletionItemKind.Struct,
  function: CompletionItemKind.Function,
  dataType: CompletionItemKind.TypeParameter,
  plan: CompletionItemKind.Method,
  attribute: CompletionItemKind.Property,
  value: CompletionItemKind.EnumMember,
  resource: CompletionItemKind.Reference,
  variable: CompletionItemKind.Variable,
  fact: CompletionItemKind.Field,
  file: CompletionItemKind.File,
  hieraKey: CompletionItemKind.Property,
};

const markdown = (value: string | undefined): MarkupContent | undefined =>
  value ? { kind: 'markdown', value } : undefined;

export function serveCompletion(context: Context): ServerCapabilities {
  const { connection, client } = context;
  const hasSnippets = client.textDocument?.completion?.completionItem?.snippetSupport;
  /** An item carries only what to document, which keeps a long list small. */
  let askedIn = '';

  connection.onCompletion(
    context.handler(({ code, path, places }, { textDocument, position, context: trigger }) => {
      const offset = places.offset(path, position);
      const found = completion(code, path, offset);
      // One colon ends a title or a key, and a list then would take the next Enter for itself.
      const isLoneColon = trigger?.triggerCharacter === ':' && context.editor.textOf(path)[offset - 2] !== ':';
      // Outside ERB, an `@` begins a heredoc or a virtual resource.
      const isStrayAt = trigger?.triggerCharacter === '@' && found?.items[0]?.kind !== 'variable';
      if (!found || isLoneColon || isStrayAt) return null;
      askedIn = textDocument.uri;
      const range = places.range(path, found);
      const toItem = ({ name, kind, detail, text, snippet, entity }: Proposal, index: number): CompletionItem => ({
        label: name,
        kind: KINDS[kind],
        detail: detail || undefined,
        sortText: String(index).padStart(3, '0'),
        textEdit: { range, newText: (hasSnippets && snippet) || (text ?? name) },
        insertTextFormat: hasSnippets && snippet ? InsertTextFormat.Snippet : undefined,
        data: entity,
      });
      return { isIncomplete: found.isIncomplete, items: found.items.map(toItem) };
    }),
  );

  connection.onCompletionResolve((item, token) =>
    item.data && askedIn
      ? context.answer(askedIn, token, ({ code, path }) => ({
          ...item,
          documentation: markdown(documentation(code, item.data, path)),
        }))
      : item,
  );

  connection.onSignatureHelp(
    context.handler(({ code, path, places }, { position }) => {
      const help = signatureHelp(code, path, places.offset(path, position));
      if (!help) return null;
      const hasOffsets =
        client.textDocument?.signatureHelp?.signatureInformation?.parameterInformation?.labelOffsetSupport;
      return {
        activeSignature: help.active,
        activeParameter: help.signatures[help.active]!.activeParameter,
        signatures: help.signatures.map(({ label, markdown: text, parameters, activeParameter }) => ({
          label,
          documentation: markdown(text),
          activeParameter,
          parameters: parameters.map((parameter) => ({
            label: hasOffsets
              ? ([parameter.start, parameter.end] as [number, number])
              : label.slice(parameter.start, parameter.end),
            documentation: markdown(parameter.markdown),
          })),
        })),
      };
    }),
  );

  return {
    completionProvider: { resolveProvider: true, triggerCharacters: ['$', '@', ':', "'", '"', '[', '/', '.'] },
    signatureHelpProvider: { triggerCharacters: ['(', ','] },
  };
}
