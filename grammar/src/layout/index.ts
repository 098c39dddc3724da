// What the formatter and the layout rules agree on.
export { arrowColumn, columnOf, isAlignable, keyOf, type Pair, widthOf } from './alignment.ts';
export { indentationOf } from './indentation.ts';
export {
  blanksBefore,
  covers,
  hasLineBreak,
  indexAfter,
  isComment,
  type Piece,
  piecesOf,
  startsLine,
} from './pieces.ts';
export { unformattedRanges } from './unformatted.ts';
