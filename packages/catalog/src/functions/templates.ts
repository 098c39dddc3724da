// The functions that render a template or read a file.
import { types } from '@pplint/analysis';
import type { Location } from '@pplint/project';
import { resolveName } from '../body/computed-names.ts';
import { TEXT_OR_SECRET } from '../body/epp-output.ts';
import type { Frame } from '../body/frame.ts';
import { useFirstFile } from '../first-file.ts';
import { branches, expand } from '../values/choices.ts';
import { Output, skippedText } from '../values/output.ts';
import { flatten, List, type Option, Text, Unknown, type Value } from '../values/value.ts';
import { argumentAt, type Call, type Models, needsText } from './call.ts';
import { renderEpp, renderInlineEpp } from './epp.ts';
import { renderErbFile, renderInlineErb } from './erb.ts';
import { localPathOf } from './files.ts';

const isOfFact = (part: Value): boolean => part instanceof Unknown && (part.fact ?? part.source) !== undefined;

/** The names that a value can be. Under the rest of the path it is not known, and is given as it is. */
function namesIn(frame: Frame, value: Value): Option[] {
  return expand(frame, value).flatMap(({ when, value: name }) => {
    // A caller need not use every value of an Enum.
    const isByFact = name instanceof Text && name.parts.every((part) => typeof part === 'string' || isOfFact(part));
    const names = isByFact ? resolveName(frame, name, frame.conditions.and(frame.path, when)).names : [];
    const rest = names.reduce((left, known) => frame.conditions.without(left, known.when), when);
    return [...names, { when: rest, value: name }];
  });
}

/** Renders the template that an argument names. Undefined from `render` makes the text unknown. */
function withTemplate(
  frame: Frame,
  given: Value,
  at: Location,
  render: (path: string, name: string | undefined) => Value,
  unknown: () => Value,
): Value {
  return branches(frame, namesIn(frame, given), (name) => {
    const found = typeof name === 'string' ? frame.project.findTemplate(name) : undefined;
    if (found?.status === 'missing') frame.suspect(at, { kind: 'missingTemplate', name: name as string });
    const path = found?.status === 'found' ? found.value : localPathOf(frame.project, name);
    if (path === undefined) return unknown();
    frame.usage.templates.push(path);
    const text = render(path, typeof name === 'string' ? name : undefined) ?? unknown();
    frame.journal?.rendered(path, text);
    return text;
  });
}

function readFile(frame: Frame, call: Call): Value {
  return branches(frame, expand(frame, new List(call.values)), (row) => {
    const names = row instanceof List ? flatten(row.items) : [];
    if (!useFirstFile(frame.project, names, frame.usage.files))
      frame.suspect(argumentAt(frame, call, 0), { kind: 'missingFile', name: String(names[0]) });
    if (call.name !== 'file') return frame.unknown();
    if (!needsText(frame, call)) return skippedText(frame);
    const isMissing = (name: Value): boolean =>
      typeof name === 'string' && frame.project.findFile(name).status === 'missing';
    const name = names.find((it) => !isMissing(it));
    const found = typeof name === 'string' ? frame.project.findFile(name) : undefined;
    const path = found?.status === 'found' ? found.value : localPathOf(frame.project, name);
    if (path !== undefined && !found) frame.usage.files.push(path);
    return (path === undefined ? undefined : frame.project.text(path)?.text) ?? frame.unknown(types.string());
  });
}

/** Several templates give one text. */
function joined(frame: Frame, texts: readonly Value[]): Value {
  if (texts.length === 1) return texts[0];
  const output = new Output(frame);
  for (const text of texts) output.add(text);
  return output.text();
}

export const templateFunctions = (): Models => ({
  template: {
    takesAnything: true,
    call(frame, call) {
      const unknown = (): Value => frame.unknown(types.string());
      // Only `epp` adds `.epp` to a name.
      const render = (path: string, name = path): Value =>
        path.endsWith('.epp') && !name.endsWith('.epp')
          ? undefined
          : renderErbFile(frame, path, needsText(frame, call));
      return joined(
        frame,
        call.values.map((value, index) => withTemplate(frame, value, argumentAt(frame, call, index), render, unknown)),
      );
    },
  },
  inline_template: {
    takesAnything: true,
    call: (frame, call) =>
      joined(
        frame,
        call.values.map((value, index) =>
          branches(frame, expand(frame, value), (text) => renderInlineErb(frame, text, argumentAt(frame, call, index))),
        ),
      ),
  },
  epp: {
    call: (frame, call) =>
      withTemplate(
        frame,
        call.values[0],
        argumentAt(frame, call, 0),
        (_, name) => renderEpp(frame, name, call),
        () => frame.unknown(TEXT_OR_SECRET),
      ),
  },
  inline_epp: {
    call: (frame, call) => branches(frame, expand(frame, call.values[0]), (text) => renderInlineEpp(frame, text, call)),
  },
  file: { call: readFile },
  binary_file: { call: readFile },
});
