import { completion, documentation, type Proposal, type ProposalKind, signatureHelp, TRIGGERS } from '@pplint/ide';
import {
  type CompletionItem,
  CompletionItemKind,
  InsertTextFormat,
  type MarkupContent,
  type MarkupKind,
  type ServerCapabilities,
} from 'vscode-languageserver';
import type { Context } from '../context.ts';
import { toMarkup } from '../markup.ts';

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

const markup = (markdown: string | undefined, formats: MarkupKind[] | undefined): MarkupContent | undefined =>
  markdown ? toMarkup(markdown, formats) : undefined;

/** The protocol has no way to open a list, so `suggestCommand` names the client's own command for it, if it has one. */
export function serveCompletion(context: Context, suggestCommand: unknown): ServerCapabilities {
  const { connection, client } = context;
  const { snippetSupport: hasSnippets, documentationFormat } = client.textDocument?.completion?.completionItem ?? {};
  const signatureSupport = client.textDocument?.signatureHelp?.signatureInformation;
  const openNextList = typeof suggestCommand === 'string' ? { title: 'Suggest', command: suggestCommand } : undefined;
  /** An item carries only what to document, which keeps a long list small. */
  let askedIn = '';

  connection.onCompletion(
    context.handler(({ code, path, places }, { textDocument, position, context: trigger }) => {
      const found = completion(code, path, places.offset(path, position), trigger?.triggerCharacter);
      if (!found) return null;
      askedIn = textDocument.uri;
      const range = places.range(path, found);
      const toItem = (
        { name, kind, detail, text, snippet, leadsOn, entity }: Proposal,
        index: number,
      ): CompletionItem => ({
        label: name,
        kind: KINDS[kind],
        detail: detail || undefined,
        sortText: String(index).padStart(3, '0'),
        textEdit: { range, newText: (hasSnippets && snippet) || (text ?? name) },
        insertTextFormat: hasSnippets && snippet ? InsertTextFormat.Snippet : undefined,
        command: leadsOn ? openNextList : undefined,
        data: entity,
      });
      return { isIncomplete: found.isIncomplete, items: found.items.map(toItem) };
    }),
  );

  connection.onCompletionResolve((item, token) =>
    item.data && askedIn
      ? context.answer(askedIn, token, ({ code, path }) => ({
          ...item,
          documentation: markup(documentation(code, item.data, path), documentationFormat),
        }))
      : item,
  );

  connection.onSignatureHelp(
    context.handler(({ code, path, places }, { position }) => {
      const help = signatureHelp(code, path, places.offset(path, position));
      if (!help) return null;
      const hasOffsets = signatureSupport?.parameterInformation?.labelOffsetSupport;
      return {
        activeSignature: help.active,
        activeParameter: help.signatures[help.active]!.activeParameter,
        signatures: help.signatures.map(({ label, markdown: text, parameters, activeParameter }) => ({
          label,
          documentation: markup(text, signatureSupport?.documentationFormat),
          activeParameter,
          parameters: parameters.map((parameter) => ({
            label: hasOffsets
              ? ([parameter.start, parameter.end] as [number, number])
              : label.slice(parameter.start, parameter.end),
            documentation: markup(parameter.markdown, signatureSupport?.documentationFormat),
          })),
        })),
      };
    }),
  );

  return {
    completionProvider: { resolveProvider: true, triggerCharacters: Object.keys(TRIGGERS) },
    signatureHelpProvider: { triggerCharacters: ['(', ','] },
  };
}
