import { text } from 'node:stream/consumers';
import type { Diff, NodeEvent } from '@pplint/diff';
import { UserError } from '@pplint/linter';
import { toAbsolute } from '@pplint/project';
import { reportOf } from '../check/output.ts';
import { maskingFor } from '../check/secrets.ts';
import { defineCommand } from '../command.ts';
import { compareSites, newsSince } from '../compare/answer.ts';
import { hasEffect } from '../compare/layout.ts';
import { markdownOf } from '../compare/markdown.ts';
import { openRevisions } from '../compare/open.ts';
import { COMPARISON_OPTIONS } from '../compare/options.ts';
import { type Revisions, revisionsOf } from '../compare/revisions.ts';
import { describeDiff } from '../compare/text.ts';
import { printFailures } from '../failures.ts';
import { cwd, shown } from '../files.ts';
import { findingsAsData } from '../reporters/json.ts';
import type { Report } from '../reporters/report.ts';
import { isError } from '../reporters/text.ts';
import { colorsFor, print, printJson, printNotice } from '../terminal.ts';

async function readUnsaved(): Promise<Record<string, string>> {
  const fault = new UserError('--unsaved reads a JSON object from standard input, with the text of each path');
  const texts: unknown = await text(process.stdin)
    .then(JSON.parse)
    .catch(() => undefined);
  const entries =
    typeof texts === 'object' && texts !== null && !Array.isArray(texts) ? Object.entries(texts) : undefined;
  if (!entries?.every(([, each]) => typeof each === 'string')) throw fault;
  return Object.fromEntries(entries.map(([path, each]) => [toAbsolute(path), each]));
}

const withShownPath = (item: { readonly path: string }): object => ({ ...item, path: shown(item.path) });

function asJson({ base, head }: Revisions, diff: Diff, report: Report): object {
  return {
    base: base.id,
    head: head?.id ?? null,
    changes: diff.changes.map(withShownPath),
    events: diff.events.map(withShownPath),
    findings: findingsAsData(report),
    unplaced: diff.unplaced.map(withShownPath),
    notes: [...diff.unplaced.map(({ path, reason }) => `${shown(path)} is not placed: ${reason}`), ...diff.notes],
    knownNodes: diff.knownNodes,
  };
}

export default defineCommand({
  operands: '[BASE [HEAD]]',
  description:
    'Shows what a change does to the catalog of every node, with equal changes grouped, and the findings that it brings. ' +
    'BASE is by default the merge base with the default branch, and HEAD the working tree. Nothing is checked out. ' +
    'Exits 1 if HEAD has an error that BASE lacks, and 2 if they could not be compared.',
  options: {
    format: { value: 'NAME', choices: ['text', 'json', 'markdown'], help: 'One of' },
    all: { help: 'Shorten no text, value or list of nodes' },
    'exit-code': { help: 'Also exit 1 if anything changes, or may' },
    unsaved: { help: 'Read the texts of unsaved files from standard input, as a JSON object by path' },
    ...COMPARISON_OPTIONS,
  },
  async run(values, operands) {
    const revisions = revisionsOf(operands);
    if (values.unsaved && revisions.head) throw new UserError('--unsaved is for the working tree, and takes no HEAD');
    const opened = openRevisions(values, revisions, values.unsaved ? await readUnsaved() : {});
    const ofCatalogs = await compareSites(opened);
    const news = opened.changed.length > 0 ? await newsSince(opened) : undefined;
    const diff = { ...ofCatalogs, events: withErrors(ofCatalogs.events, news?.events ?? []) };

    const linter = opened.linters.head;
    const { findings = [], failures = [] } = news?.result ?? {};
    const contents = { files: [], findings, fixed: [], failures, remarks: [] };
    const { allRules } = (await linter.session(cwd)).configuration;
    const report = reportOf(contents, linter, allRules, news ? maskingFor(news.result, undefined) : (file) => file);
    const isWhole = values.all === true;
    if (values.format === 'json') printJson(asJson(revisions, diff, report));
    else if (values.format === 'markdown') print(markdownOf(diff, report, isWhole));
    else {
      print(describeDiff(diff, report, colorsFor(process.stdout), isWhole));
      diff.notes.forEach(printNotice);
    }
    printFailures(failures);
    if (failures.length > 0) return 2;
    return findings.some(isError) || (values['exit-code'] && hasEffect(diff)) ? 1 : 0;
  },
});

/** What the catalogs say of a node comes first: one that is gone is not repaired, and one failure is told once. */
function withErrors(ofCatalogs: readonly NodeEvent[], ofFindings: readonly NodeEvent[]): NodeEvent[] {
  const isTold = ({ name, status }: NodeEvent): boolean =>
    ofCatalogs.some((it) => it.name === name && (it.status === status || it.status === 'gone'));
  return [...ofCatalogs, ...ofFindings.filter((event) => !isTold(event))];
}
