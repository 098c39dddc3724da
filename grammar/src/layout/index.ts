// What the formatter and the layout rules agree on.
export { arrowColumn, columnOf, followsComment, isAlignable, keyOf, type Pair, widthOf } from './alignment.ts';
export { conditionLevels } from './continuations.ts';
export { hasTangledHeredoc, mayOpenHeredoc } from './heredocs.ts';
export { indentationOf } from './indentation.ts';
export {
  blanksBefore,
  covers,
  hasLineBreak,
  indentAt,
  indexAfter,
  isComment,
  type Piece,
  piecesOf,
  startsLine,
} from './pieces.ts';
export { unformattedRanges } from './unformatted.ts';
