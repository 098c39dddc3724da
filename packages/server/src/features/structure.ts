import { folds, outline, type OutlineItem, semanticTokens, type TokenRole, workspaceSymbols } from '@pplint/ide';
import {
  type DocumentSymbol,
  FoldingRangeKind,
  SemanticTokensBuilder,
  type ServerCapabilities,
  type SymbolInformation,
} from 'vscode-languageserver';
import type { Context, Subject } from '../context.ts';
import { SYMBOL_KINDS } from './symbol-kinds.ts';

const TOKEN_TYPES: Readonly<Record<TokenRole, string>> = {
  class: 'class',
  resourceType: 'struct',
  function: 'function',
  dataType: 'type',
  plan: 'method',
  parameter: 'parameter',
  variable: 'variable',
  attribute: 'property',
};
const LEGEND = { tokenTypes: Object.values(TOKEN_TYPES), tokenModifiers: ['declaration', 'defaultLibrary'] };

function toTree(item: OutlineItem, subject: Subject): DocumentSymbol {
  const { path, places } = subject;
  return {
    name: item.name,
    kind: SYMBOL_KINDS[item.kind],
    range: places.range(path, item),
    selectionRange: places.range(path, item.nameRange),
    children: item.children.map((child) => toTree(child, subject)),
  };
}

function toList(item: OutlineItem, subject: Subject, containerName?: string): SymbolInformation[] {
  const location = subject.places.location({ ...item, path: subject.path });
  const children = item.children.flatMap((child) => toList(child, subject, item.name));
  return [{ name: item.name, kind: SYMBOL_KINDS[item.kind], location, containerName }, ...children];
}

export function serveStructure(context: Context): ServerCapabilities {
  const { connection, client, editor } = context;

  connection.onDocumentSymbol(
    context.handler((subject) => {
      const items = outline(subject.code, subject.path);
      const takesTree = client.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport;
      return takesTree ? items.map((item) => toTree(item, subject)) : items.flatMap((item) => toList(item, subject));
    }),
  );

  connection.onWorkspaceSymbol(async ({ query }) => {
    await context.configured;
    const subjects = await Promise.all(
      [...editor.folders.map(({ path }) => path), ...editor.openPaths].map((path) => context.subject(path)),
    );
    const perProject = new Map(subjects.map((subject) => [subject.code.project.root, subject]));
    return [...perProject.values()].flatMap(({ code, places }) =>
      workspaceSymbols(code, query).map((symbol) => ({
        name: symbol.name,
        kind: SYMBOL_KINDS[symbol.kind],
        location: places.location(symbol),
      })),
    );
  });

  connection.onFoldingRanges(
    context.handler(({ code, path }) =>
      folds(code, path)?.map(({ firstLine, lastLine, isComment }) => ({
        startLine: firstLine - 1,
        endLine: lastLine - 1,
        kind: isComment ? FoldingRangeKind.Comment : undefined,
      })),
    ),
  );

  connection.languages.semanticTokens.on(
    context.handler(({ code, path, places }) => {
      const tokens = semanticTokens(code, path);
      // An empty list would stand in the way of another server's tokens for Ruby or YAML.
      if (tokens.length === 0) return null;
      const builder = new SemanticTokensBuilder();
      for (const token of tokens) {
        const { line, character } = places.range(path, token).start;
        const modifiers = (token.isDefinition ? 0b01 : 0) | (token.isBuiltIn ? 0b10 : 0);
        builder.push(
          line,
          character,
          token.end - token.start,
          LEGEND.tokenTypes.indexOf(TOKEN_TYPES[token.role]),
          modifiers,
        );
      }
      return { data: builder.build().data };
    }),
  );

  return {
    documentSymbolProvider: true,
    workspaceSymbolProvider: true,
    foldingRangeProvider: true,
    semanticTokensProvider: { legend: LEGEND, full: true },
  };
}
