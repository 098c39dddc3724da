// An open list takes the next Enter for itself. So a typed character opens one only where no line would end.
import type { ProposalKind } from './model.ts';

interface Trigger {
  /** How the line must end. */
  readonly after?: RegExp;
  /** What the list must begin with. */
  readonly kinds?: readonly ProposalKind[];
}

export const TRIGGERS: Readonly<Record<string, Trigger>> = {
  $: { kinds: ['variable'] },
  // Outside ERB, it begins a heredoc or a virtual resource.
  '@': { kinds: ['variable'] },
  // One colon ends a title or a key.
  ':': { after: /::$/ },
  "'": {},
  '"': {},
  // Any other bracket may begin a list with an item on each line.
  '[': { kinds: ['fact'] },
  '/': { kinds: ['file'] },
  '.': { kinds: ['fact', 'function', 'file'] },
  ' ': { after: /(?:\b(?:include|contain|require|inherits|task:|plan:)|=>) $/, kinds: ['class', 'value', 'plan'] },
};
