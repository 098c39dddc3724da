// The part that rules see, as `layout`. Every name here is a promise.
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
