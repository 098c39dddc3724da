import type { Project } from '@pplint/project';
import type { Labeller } from './value.ts';

const MAX_LENGTH = 60;

/** Names an unknown for a reader. */
export function labeller(project: Project): Labeller {
  const labelOf: Labeller = ({ label }) => {
    if (typeof label !== 'object') return typeof label === 'string' ? label : label(labelOf);
    const code = (project.text(label.path)?.text.slice(label.start, label.end) ?? '').replaceAll(/\s+/g, ' ');
    return code.length > MAX_LENGTH ? `${code.slice(0, MAX_LENGTH - 1)}…` : code;
  };
  return labelOf;
}
