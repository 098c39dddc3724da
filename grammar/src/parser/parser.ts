import type { Program } from '../ast.ts';
import type { Scanner } from '../lexer/scanner.ts';
import { FastGrammar } from './fast-engine.ts';

let grammar: FastGrammar | undefined;

export function buildTree(scanner: Scanner): Program {
  return (grammar ??= new FastGrammar()).run(scanner);
}
