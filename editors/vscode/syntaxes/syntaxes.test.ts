import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describe, expect, test } from 'vitest';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { parse } from 'yaml';

const wasm = readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm'));
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async (scope) => parse(readFileSync(new URL(`${scope.split('.')[1]}.yaml`, import.meta.url), 'utf8')),
});

/** The innermost scope of each character between « and », without the language's suffix. */
async function markedScopes(scopeName: string, marked: string) {
  const grammar = (await registry.loadGrammar(scopeName))!;
  const scopes: string[] = [];
  let state = textmate.INITIAL;
  for (const line of marked.replace(/[«»]/g, '').split('\n')) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    for (let at = 0; at <= line.length; at++) {
      scopes.push(
        tokens
          .findLast((token) => token.startIndex <= at)!
          .scopes.at(-1)!
          .replace(/\.\w+$/, ''),
      );
    }
    state = ruleStack;
  }
  return [...new Set(scopes.slice(marked.indexOf('«'), marked.indexOf('»') - 1))];
}

const CASES = {
  'source.puppet': [
    ['class «a::b» inherits a {}', 'entity.name.type.class'],
    ['class a inherits «a::params» {}', 'entity.other.inherited-class'],
    ["«class» { 'a': }", 'storage.type'],
    ['function «a::f»() {}', 'entity.name.function'],
    ['type «A::Port» = Integer', 'entity.name.type.alias'],
    ['include «a::b»', 'entity.name.type.class'],
    ["include «lookup»('classes')", 'entity.name.function'],
    ["  «apache::vhost» { 'a': }", 'entity.name.type.resource'],
    ["@@«host» { 'a': }", 'entity.name.type.resource'],
    ["} -> «file» { 'a': }", 'entity.name.type.resource'],
    ['if $a == «present» {', 'meta.word'],
    ['} «else» {', 'keyword.control'],
    ["exec { 'a': «unless» => 'b' }", 'variable.other.property'],
    ["  «require» => File['a'],", 'variable.other.property'],
    ['$a ? { «default» => 1 }', 'keyword.control'],
    ['$list.«each» |$x| {}', 'entity.name.function'],
    ['$a = «x86_64-if»', 'meta.word'],
    ['$a = «0x1F»', 'constant.numeric'],
    ['«$facts»[1]', 'variable.language'],
    ['«$name::x»', 'variable.other'],
    ['«Stdlib::Port» $p', 'support.type'],
    ['File «<<|» |>>', 'keyword.operator.collector'],
    ['# @param [String] «port» The port', 'variable.parameter'],
    ['/* a\n«$b» */', 'comment.block'],
    ["'it\\'s «# $a»'", 'string.quoted.single'],
    ['"a «$b::c» d"', 'variable.other'],
    ['"a ${«b»[0]} d"', 'variable.other'],
    ['"a ${«upcase»($b)} d"', 'entity.name.function'],
    ['"${$a.map |$x| { "${x}" }}« text»"', 'string.quoted.double'],
    ['"\\$«a»"', 'string.quoted.double'],
    ['$a =~ «/^"#a/»', 'string.regexp'],
    ['node «/^web/» {}', 'string.regexp'],
    ['case $a {\n  «/b/»: {}', 'string.regexp'],
    ['$a = $b / «2» / 3', 'constant.numeric'],
    ['$a = @(END)\n  «${b} "»\n  | END', 'string.unquoted.heredoc'],
    ['$a = @("END")\n  ${«b»}\n  |- END', 'variable.other'],
    ['$a = @("END"/$)\n  \\$«b»\n  END', 'string.interpolated.heredoc'],
    ['$a = @("END"/L)\n  \\«$b»\n  END', 'variable.other'],
    ['$a = @("THE END":json/L)\n  {}\n  |- THE END\n«$b»', 'variable.other'],
    ['f(@(END), «$b»)\n  a\n  END', 'variable.other'],
    ['$a = @(END)\n  ENDING\n«$b»\nEND', 'string.unquoted.heredoc'],
  ],
  'text.epp': [
    ['«if $a "» <%= $b %>', 'text'],
    ['<%= «$b» %>', 'variable.other'],
    ['<%- | «String» $b | -%>', 'support.type'],
    ['<% if $a { «-%>»', 'punctuation.section.embedded'],
    ['<% # note %>«text»', 'text'],
    ['<%# «$a\nb» %>', 'comment.block'],
    ['<%% «$a»', 'text'],
  ],
  'source.puppetfile': [
    ["mod «'a-b'», '1.0.0'", 'entity.name.type.module'],
    ["mod 'a', «:git» => 'b#c'", 'variable.other.property'],
    ["mod 'a', git: «'b#c'»", 'string.quoted.single'],
    ["mod 'a', «:latest»", 'constant.language'],
    ["«# mod 'a'»", 'comment.line.number-sign'],
  ],
};

describe.each(Object.entries(CASES))('%s', (scopeName, cases) => {
  test.each(cases)('%j is %s', async (marked, scope) => {
    expect(await markedScopes(scopeName, marked)).toEqual([scope]);
  });
});
