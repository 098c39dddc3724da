import { fileAt, type Project, withoutComments } from '@pplint/project';
import type { Labeller } from './value.ts';

const MAX_LENGTH = 60;

/** Names an unknown for a reader. */
export function labeller(project: Project): Labeller {
  const labelOf: Labeller = ({ label }) => {
    if (typeof label !== 'object') return typeof label === 'string' ? label : label(labelOf);
    const file = fileAt(project, label);
    const code = file ? withoutComments(file, label).replaceAll(/\s+/g, ' ') : '';
    return code.length > MAX_LENGTH ? `${code.slice(0, MAX_LENGTH - 1)}…` : code;
  };
  return labelOf;
}
