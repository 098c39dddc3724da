import { defineRule, didYouMean, type HieraVariable, type Project, type Report } from '@pplint/linter/api';
import { parseInterpolation, stringOf } from '@pplint/linter/shared-logic';
import { scalarsOf } from '../shared/scalars.ts';
import { EXAMPLE_CONFIG } from './layer.ts';

const TRUSTED = ['authenticated', 'certname', 'domain', 'extensions', 'external', 'hostname'];
const ESCAPE = "to keep it as text, write %{literal('%')}{…}";

type Fault = Pick<Report, 'message' | 'help' | 'unproven'>;

/** Facter gains keys over time, so only a near miss of a known one counts. */
function misspeltKey(project: Project, { name, keys }: HieraVariable): string | undefined {
  if (name === 'fact' && keys.length > 0) return ['facts', ...keys].join('.');
  if (name === 'trusted')
    return keys[0] && !TRUSTED.includes(keys[0]) && didYouMean(keys[0], TRUSTED)
      ? `trusted.${didYouMean(keys[0], TRUSTED)}`
      : undefined;
  if (name !== 'facts' || keys.length < 2) return undefined;
  let fact = project.builtins().facts.get(keys[0]!);
  for (let index = 1; fact && index < keys.length; index++) {
    const child = fact.children.get(keys[index]!) ?? fact.children.get('*');
    const meant = child ? undefined : didYouMean(keys[index]!, fact.children.keys());
    if (meant) return [name, ...keys.with(index, meant)].join('.');
    fact = child;
  }
  return undefined;
}

function variableFault(project: Project, variable: HieraVariable, written: string): Fault | undefined {
  if (!/^[a-z_]\w*(?:::\w+)*$/.test(variable.name))
    return { message: `${written} is no variable, so Hiera replaces it with nothing`, help: ESCAPE, unproven: true };
  const meant = misspeltKey(project, variable);
  return meant ? { message: `${written} is never set`, help: `did you mean %{${meant}}?`, unproven: true } : undefined;
}

export default defineRule({
  name: 'hiera_interpolation',
  summary: 'A `%{…}` in Hiera is malformed, or names something that does not exist.',
  why: 'Hiera fails on some of these, and turns the others into an empty string without a word.',
  bad: { 'hiera.yaml': EXAMPLE_CONFIG, 'data/common.yaml': `servers: [a]\nntp::servers: "all %{alias('servers')}"\n` },
  good: { 'hiera.yaml': EXAMPLE_CONFIG, 'data/common.yaml': `servers: [a]\nntp::servers: "%{alias('servers')}"\n` },
  severity: 'error',
  files: ['hieraData', 'hieraConfig'],
  checkText({ file, kind, project, report }) {
    if (!file.text.includes('%{')) return;
    const { hiera } = project;
    const isData = kind === 'hieraData';
    const root = project.data(file.path)?.root;
    const keyOf = new Map(
      [...(hiera.entries(file.path)?.values() ?? [])].map(({ name, value }) => [value.start, name]),
    );
    for (const node of scalarsOf(root)) {
      const text = stringOf(node);
      if (!text?.includes('%{')) continue;
      const source = file.text.slice(node.start, node.end);
      let searchFrom = 0;
      const reportAt = (written: string, fault: Fault): void => {
        const offset = source.indexOf(written, searchFrom);
        if (offset !== -1) searchFrom = offset + written.length;
        const at = offset === -1 ? node : { start: node.start + offset, end: node.start + searchFrom };
        // A backend that we do not know need not interpolate at all.
        report({ at, ...fault, unproven: fault.unproven || hiera.sourcesAt(file.path).length === 0 });
      };
      for (const part of parseInterpolation(text)) {
        if (typeof part === 'string') continue;
        const written = text.slice(part.start, part.end);
        let fault: Fault | undefined;
        if (part.kind === 'variable') fault = variableFault(project, part.variable, written);
        else if (part.kind === 'invalid')
          fault = isData || !part.fails ? { message: part.message, unproven: !part.fails } : undefined;
        else if (isData && keyOf.get(node.start) === part.key)
          fault = { message: `'${part.key}' interpolates itself, which Hiera refuses` };
        else if (isData && !/["']/.test(part.key) && hiera.layers(part.key.split('.')[0]!).length === 0) {
          fault = {
            message: `no Hiera layer has the key '${part.key}', so this becomes an empty string`,
            unproven: true,
          };
        }
        if (fault) reportAt(written, fault);
      }
      if (!text.includes('}', text.lastIndexOf('%{')))
        reportAt(text.slice(text.lastIndexOf('%{')), {
          message: 'this %{ is never closed, so it stays as text',
          unproven: true,
        });
    }
  },
});
