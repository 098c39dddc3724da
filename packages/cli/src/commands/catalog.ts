import { describeCatalog } from '../catalog/describe.ts';
import { NARROWING_OPTIONS, narrowingBy } from '../catalog/narrow.ts';
import { summarize } from '../catalog/summary.ts';
import { evaluateTarget, TARGET_OPTIONS } from '../catalog/target.ts';
import { defineCommand } from '../command.ts';
import { print, printJson } from '../terminal.ts';

export default defineCommand({
  operands: 'NODE|CLASS',
  description:
    'Shows the resources that a node or class would get, where each is declared and under what condition, ' +
    'and what could not be followed. Without real facts it covers every value of the facts.',
  options: {
    format: { value: 'NAME', choices: ['text', 'json'], help: 'One of' },
    ...NARROWING_OPTIONS,
    ...TARGET_OPTIONS,
  },
  async run(values, operands): Promise<0> {
    const { project, catalog } = await evaluateTarget(values, operands, 'catalog');
    const summary = summarize(project, catalog, narrowingBy(values), values.title !== undefined);
    if (values.format === 'json') printJson(summary);
    else print(describeCatalog(summary));
    return 0;
  },
});
