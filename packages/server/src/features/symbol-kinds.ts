import type * as ide from '@pplint/ide';
import { SymbolKind } from 'vscode-languageserver';

export const SYMBOL_KINDS: Readonly<Record<ide.SymbolKind | 'file', SymbolKind>> = {
  class: SymbolKind.Class,
  resourceType: SymbolKind.Struct,
  function: SymbolKind.Function,
  dataType: SymbolKind.TypeParameter,
  plan: SymbolKind.Method,
  node: SymbolKind.Namespace,
  parameter: SymbolKind.Property,
  variable: SymbolKind.Variable,
  resource: SymbolKind.Object,
  file: SymbolKind.File,
};
