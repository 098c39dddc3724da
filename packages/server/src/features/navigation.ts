import {
  type Caller,
  definition,
  hierarchyRoots,
  highlights,
  hover,
  incomingCalls,
  outgoingCalls,
  references,
  withValues,
} from '@pplint/ide';
import { type CallHierarchyItem, DocumentHighlightKind, type ServerCapabilities } from 'vscode-languageserver';
import type { Context } from '../context.ts';
import { toMarkup } from '../markup.ts';
import type { Places } from '../places.ts';
import type { Insight } from './insight.ts';
import { SYMBOL_KINDS } from './symbol-kinds.ts';

function toItem(caller: Caller, places: Places): CallHierarchyItem {
  const selectionRange = places.range(caller.path, caller.nameRange);
  return { name: caller.name, kind: SYMBOL_KINDS[caller.kind], ...places.location(caller), selectionRange };
}

export function serveNavigation(context: Context, insight: Insight): ServerCapabilities {
  const { connection, client } = context;

  connection.onDefinition(
    context.handler(({ code, path, places }, { position }) => {
      const found = definition(code, path, places.offset(path, position));
      const locations = found?.locations.map((location) => places.location(location)) ?? [];
      if (!found || !client.textDocument?.definition?.linkSupport) return locations;
      const originSelectionRange = places.range(path, found.origin);
      return locations.map(({ uri, range }) => ({
        originSelectionRange,
        targetUri: uri,
        targetRange: range,
        targetSelectionRange: range,
      }));
    }),
  );

  connection.onHover(
    context.handler(async ({ code, path, places }, { position }, token) => {
      const found = hover(code, path, places.offset(path, position));
      if (!found) return null;
      const range = places.range(path, found);
      const values = found.variable && (await insight.valuesOf(found.variable, token));
      const markdown = withValues(found, values);
      return markdown ? { contents: toMarkup(markdown, client.textDocument?.hover?.contentFormat), range } : null;
    }),
  );

  connection.onReferences(
    context.handler(({ code, path, places }, { position, context: options }) =>
      references(code, path, places.offset(path, position))
        .filter(({ isDefinition }) => options?.includeDeclaration || !isDefinition)
        .map((occurrence) => places.location(occurrence)),
    ),
  );

  connection.onDocumentHighlight(
    context.handler(({ code, path, places }, { position }) =>
      highlights(code, path, places.offset(path, position)).map((occurrence) => ({
        range: places.range(path, occurrence),
        kind: occurrence.isDefinition ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
      })),
    ),
  );

  const { callHierarchy } = connection.languages;
  callHierarchy.onPrepare(
    context.handler(({ code, path, places }, { position }) =>
      hierarchyRoots(code, path, places.offset(path, position)).map((caller) => toItem(caller, places)),
    ),
  );
  callHierarchy.onIncomingCalls(({ item }, token) =>
    context.answer(item.uri, token, ({ code, path, places }) =>
      incomingCalls(code, path, places.offset(path, item.selectionRange.start)).map(({ other, sites }) => ({
        from: toItem(other, places),
        fromRanges: sites.map((site) => places.range(other.path, site)),
      })),
    ),
  );
  callHierarchy.onOutgoingCalls(({ item }, token) =>
    context.answer(item.uri, token, ({ code, path, places }) =>
      outgoingCalls(code, path, places.offset(path, item.selectionRange.start)).map(({ other, sites }) => ({
        to: toItem(other, places),
        fromRanges: sites.map((site) => places.range(path, site)),
      })),
    ),
  );

  return {
    definitionProvider: true,
    hoverProvider: true,
    referencesProvider: true,
    documentHighlightProvider: true,
    callHierarchyProvider: true,
  };
}
