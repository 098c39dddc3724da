import { createInterface } from 'node:readline/promises';
import { UserError } from '@pplint/linter';

export type Offer = (question: string) => Promise<boolean>;

/** Without a terminal nobody can agree, so every offer is declined. */
export async function ask(question: string): Promise<boolean> {
  const { stdin: input, stdout: output } = process;
  if (!input.isTTY || !output.isTTY) return false;
  const terminal = createInterface({ input, output });
  try {
    const closed = new Promise<undefined>((resolve) => terminal.once('close', () => resolve(undefined)));
    const answer = await Promise.race([closed, terminal.question(`${question} [Y/n] `).catch(() => undefined)]);
    if (answer === undefined) throw new UserError('init is stopped; run it again to go on');
    return /^(y|yes|)$/i.test(answer.trim());
  } finally {
    terminal.close();
  }
}
