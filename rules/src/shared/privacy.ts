import { type Analysis, calledName, type Definition, type SourceFile } from '@pplint/linter/api';

export function isTaggedPrivate(analysis: Analysis, file: SourceFile, node: Definition): boolean {
  return (
    analysis.docComment(file, node)?.tags.some(({ tag, text }) => tag === 'api' && /^private\b/.test(text)) ?? false
  );
}

export function assertsPrivate(node: Definition): boolean {
  return 'body' in node && node.body.statements.some((statement) => calledName(statement) === 'assert_private');
}
