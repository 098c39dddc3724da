import type { Range, Token } from '@pplint/grammar';
import { singleQuoted } from '@pplint/grammar/quoting';
import type { SourceFile } from '@pplint/project';
import type { Code } from '../code.ts';
import { attributes, titles, values } from './attributes.ts';
import { hieraKeys } from './in-data.ts';
import type { Proposal, Proposals } from './model.ts';
import { dataTypes, functions, keywords, named, references, resourceTypes } from './names.ts';
import { CLASS_FUNCTIONS, type Position, positionAt } from './position.ts';
import { factKeys, variables } from './variables.ts';
import { before, wordAround } from './words.ts';

const FACT_KEY = /\$\{?(?:::)?(facts|trusted)((?:\[['"][^'"]*['"]\])*)\[(['"]?)[\w-]*$/;
const DOTTED_FACT = /(?:\$facts\.get|\bfact)\(['"]((?:[\w-]+\.)*)[\w-]*$/;
const MODULE_FILES = 'puppet:///modules/';

const CLASS_STATEMENTS = [...CLASS_FUNCTIONS].map((name): Proposal => ({
  name,
  kind: 'keyword',
  text: `${name} `,
  leadsOn: true,
  entity: { kind: 'function', name },
}));
const STATEMENT_WORDS = 'if elsif else unless case class define function node'.split(' ');
const VALUE_WORDS = ['true', 'false', 'undef', 'default'];

export function proposalsInCode(code: Code, file: SourceFile, offset: number): Proposals | undefined {
  const holds = ({ start, end }: Range): boolean => start < offset && offset < end;
  if (file.comments.some((comment) => holds(comment) || (comment.kind === 'line' && comment.end === offset)))
    return undefined;
  const token = file.tokens.find((one) => holds(one) || (one.end === offset && isOpenEnded(one)));
  if (token?.kind === 'eppText' || token?.kind === 'regex') return undefined;

  const isLiteral = token?.text.startsWith("'");
  const special = factProposals(code, file, offset) ?? (isLiteral ? undefined : variableProposals(code, file, offset));
  if (special || token?.kind === 'heredocBody') return special;
  if (token && /^['"]/.test(token.text)) return inString(code, file, offset, token);
  // No word can touch the end of a string.
  return /['"]/.test(file.text[offset - 1] ?? '') ? undefined : atWord(code, file, offset);
}

/** Template text, or a string that runs to the end of the file. */
const isOpenEnded = ({ kind, text }: Token): boolean =>
  kind === 'eppText' || (/^['"]/.test(text) && (text.length === 1 || !text.endsWith(text[0]!)));

function factProposals(code: Code, file: SourceFile, offset: number): Proposals | undefined {
  const line = before(file, offset);
  const range = wordAround(file.text, offset, /[\w-]/);
  const [, dotted] = DOTTED_FACT.exec(line) ?? [];
  if (dotted !== undefined) return { ...range, items: factKeys(code, ['facts', ...dotted.split('.').slice(0, -1)]) };
  const [, hash, keys = '', quote] = FACT_KEY.exec(line) ?? [];
  if (!hash) return undefined;
  const items = factKeys(code, [hash, ...(keys.match(/[^'"[\]]+/g) ?? [])]);
  return { ...range, items: quote ? items : items.map(quoted) };
}

function variableProposals(code: Code, file: SourceFile, offset: number): Proposals | undefined {
  const word = wordAround(file.text, offset, /[\w:]/);
  if (!/(?<!\\)\$\{?$/.test(before(file, word.start))) return undefined;
  return { ...word, items: variables(code, file, offset, file.text.slice(word.start, offset)) };
}

const positionBefore = ({ tokens, lines }: SourceFile, start: number): Position =>
  positionAt(tokens, start, lines.startOf(lines.lineAt(start)));

function inString(code: Code, file: SourceFile, offset: number, token: Token): Proposals | undefined {
  const typed = file.text.slice(token.start + 1, offset);
  if (typed.includes('\n')) return undefined;
  const range = { start: token.start + 1, end: wordAround(file.text, offset, /[\w:/.-]/).end };
  if (typed.startsWith(MODULE_FILES)) {
    return {
      ...range,
      start: range.start + MODULE_FILES.length,
      items: named(code, file, 'file', typed.slice(MODULE_FILES.length)),
    };
  }
  const position = positionBefore(file, token.start);
  if (position.kind === 'attribute') return { ...range, items: attributes(code, position.owner, position.alreadySet) };
  const items = literals(code, file, position, typed);
  if (position.kind === 'value' && position.attribute === 'source')
    items.push({ name: MODULE_FILES, kind: 'file', leadsOn: true });
  return { ...range, items };
}

/** What a string there can hold. */
function literals(code: Code, file: SourceFile, position: Position, typed: string): Proposal[] {
  switch (position.kind) {
    case 'name':
      if (position.of === 'hieraKey') return hieraKeys(code);
      return named(code, file, position.of, typed).filter(({ name }) => name.endsWith(position.suffix ?? ''));
    case 'title':
      return titles(code, file, position.owner);
    case 'value':
      return values(code, position.owner, position.attribute);
    default:
      return [];
  }
}

const quoted = (item: Proposal): Proposal => ({ ...item, text: singleQuoted(item.name) });

function atWord(code: Code, file: SourceFile, offset: number): Proposals {
  const word = wordAround(file.text, offset, /[\w:]/);
  const start = word.start + (file.text.startsWith('::', word.start) && offset >= word.start + 2 ? 2 : 0);
  const typed = file.text.slice(start, offset);
  const items = wordsFor(code, file, positionBefore(file, word.start), typed, word.start);
  // Where the rest is written already, the name alone is wanted.
  const isContinued = /^[ \t]*(?:[({]|[=+]>)/.test(file.text.slice(word.end, word.end + 80));
  const bare = ({ name, kind, detail, entity }: Proposal): Proposal => ({ name, kind, detail, entity });
  return { start, end: word.end, items: isContinued ? items.map(bare) : items };
}

function wordsFor(code: Code, file: SourceFile, position: Position, typed: string, start: number): Proposal[] {
  const isCapital = /^[A-Z]/.test(typed);
  const expression = (): Proposal[] => {
    if (isCapital) return [...dataTypes(code, file, typed), ...references(code, file, typed)];
    const inScope = typed ? [] : variables(code, file, start, '').filter(({ kind }) => kind === 'variable');
    return [
      ...inScope.map((item) => ({ ...item, name: `$${item.name}` })),
      ...keywords(VALUE_WORDS),
      ...functions(code, file, typed),
    ];
  };
  switch (position.kind) {
    case 'nothing':
      return [];
    case 'definitionName':
      return keywords([code.project.autoloadName(file.path) ?? []].flat());
    case 'statement':
      if (isCapital) return references(code, file, typed);
      return [
        ...CLASS_STATEMENTS,
        ...keywords(STATEMENT_WORDS),
        ...resourceTypes(code, file, typed),
        ...functions(code, file, typed).filter(({ name }) => !CLASS_FUNCTIONS.has(name)),
      ];
    case 'expression':
      return expression();
    case 'method':
      return functions(code, file, typed).map((item) => ({ ...item, snippet: undefined }));
    case 'dataType':
      return dataTypes(code, file, typed);
    case 'attribute': {
      const isKey = position.owner.kind !== 'class' && position.owner.kind !== 'resourceType';
      const items = attributes(code, position.owner, position.alreadySet);
      return items.map((item) => ({
        ...item,
        text: `${isKey ? `'${item.name}'` : item.name} => `,
        leadsOn: values(code, position.owner, item.name).length > 0,
      }));
    }
    case 'name': {
      const items = literals(code, file, position, typed);
      const isBare = position.of === 'class' && !/[{[]\s*$/.test(before(file, start));
      return isBare ? items : items.map(quoted);
    }
    case 'title': {
      const isDataType = code.project.builtins().dataTypes.has(position.owner.name);
      return isDataType ? dataTypes(code, file, typed) : literals(code, file, position, typed).map(quoted);
    }
    case 'value': {
      if (/^(?:require|before|notify|subscribe)$/.test(position.attribute)) return references(code, file, typed);
      const isBare = ({ name }: Proposal): boolean =>
        name === 'true' || name === 'false' || (position.attribute === 'ensure' && /^[a-z]\w*$/.test(name));
      const known = values(code, position.owner, position.attribute).map((item) =>
        isBare(item) ? item : quoted(item),
      );
      return known.length > 0 && !typed ? known : [...known, ...expression()];
    }
  }
}
