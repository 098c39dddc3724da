// SARIF 2.1.0, which GitHub's code scanning reads.
import { pathToFileURL } from 'node:url';
import { groupBy } from '@pplint/base/collections';
import type { Finding, Severity, Span } from '@pplint/linter';
import { isInside, joinPath, relativePath } from '@pplint/project';
import { toJson } from '../terminal.ts';
import { version } from '../version.ts';
import { mostPressingFirst, type Report, type Reporter } from './report.ts';

const LEVELS: Readonly<Record<Severity, string>> = { error: 'error', warning: 'warning', info: 'note' };

/** GitHub refuses a whole file that has more. */
const MAX_RESULTS = 25_000;

/** In a message, `[text](target)` would be a link, and `{0}` a placeholder. */
const messageOf = (text: string): object => ({ text: text.replaceAll('](', '] (').replace(/[{}]/g, '$&$&') });

export function sarifNotice({ findings }: Report): string | undefined {
  if (findings.length <= MAX_RESULTS) return undefined;
  return `the SARIF report holds the ${MAX_RESULTS} most pressing of ${findings.length} findings, since GitHub takes no more; --format json has all`;
}

function artifactOf(path: string, { repository }: Report): object {
  if (!isInside(repository, path)) return { uri: pathToFileURL(path).href };
  return { uri: relativePath(repository, path).split('/').map(encodeURIComponent).join('/'), uriBaseId: 'ROOTPATH' };
}

function locationOf({ path, line, column, endLine, endColumn }: Span, report: Report): object {
  const region = { startLine: line, startColumn: column, endLine, endColumn };
  return { physicalLocation: { artifactLocation: artifactOf(path, report), region } };
}

function ruleOf({ rule: id, severity, category }: Finding, report: Report): object {
  const { summary = id, why = id } = report.ruleNamed(id) ?? {};
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: why },
    help: { text: `${summary} ${why}` },
    defaultConfiguration: { level: LEVELS[severity] },
    properties: { tags: [category] },
  };
}

function resultOf(finding: Finding, ruleIndex: number, report: Report): object {
  const { rule, severity, message, when, help, related, ignored } = finding;
  return {
    ruleId: rule,
    ruleIndex,
    level: LEVELS[severity],
    message: messageOf([message, when && `when: ${when}`, help && `help: ${help}`].filter(Boolean).join('\n')),
    locations: [locationOf(finding, report)],
    relatedLocations:
      related.length > 0
        ? related.map((site, id) => ({ id, ...locationOf(site, report), message: messageOf(site.message) }))
        : undefined,
    suppressions: ignored && [{ kind: 'inSource', justification: ignored.reason }],
  };
}

export const sarif: Reporter = (report) => {
  const notice = sarifNotice(report);
  const findings = notice ? mostPressingFirst(report.findings).slice(0, MAX_RESULTS) : report.findings;
  const byRule = groupBy(findings, ({ rule }) => rule);
  const names = [...byRule.keys()];
  const failures = report.failures.map(({ path, message }) => ({
    level: 'error',
    message: messageOf(message),
    locations: path && [{ physicalLocation: { artifactLocation: artifactOf(path, report) } }],
  }));
  const toolExecutionNotifications = notice
    ? [...failures, { level: 'warning', message: messageOf(notice) }]
    : failures;
  const run = {
    tool: { driver: { name: 'pplint', version, rules: [...byRule.values()].map(([first]) => ruleOf(first!, report)) } },
    invocations: [{ executionSuccessful: report.failures.length === 0, toolExecutionNotifications }],
    originalUriBaseIds: { ROOTPATH: { uri: pathToFileURL(joinPath(report.repository, '')).href } },
    columnKind: 'unicodeCodePoints',
    results: findings.map((finding) => resultOf(finding, names.indexOf(finding.rule), report)),
  };
  return toJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] });
};
