// Every finding passes through here before it is stored or shown, so no rule has to think of secrets.
import { type Analysis, FileSecrets, REDACTED, Redactor, type WrittenSecret } from '@pplint/analysis';
import { groupBy, perObject } from '@pplint/base/collections';
import { escapeRegex } from '@pplint/base/escaping';
import type { Range } from '@pplint/grammar';
import type { TextFile } from '@pplint/project';
import type { Finding, Span } from '../finding.ts';
import type { Fix } from '../rule.ts';
import type { FileOf } from '../to-finding.ts';
import { editsWithout } from './fixes.ts';

type Hide = (text: string) => string;

const QUOTED_VALUE = /(?<=(?:String|not|write) ')[^']+(?=')|(?<=(?:Integer|Float) )[-\d.]+/g;
const HIDDEN_VALUE = new RegExp(`the (String|Integer|Float) '?${escapeRegex(REDACTED)}…?'?(?=$|[ ,;])`, 'g');
const ALL_HIDDEN = new RegExp(`^['"]?${escapeRegex(REDACTED)}['"]?$`);
/** A part of a secret, such as the token at which a parser stopped, without the signs around it. */
const PART = /\w.{0,200}\w/s;

const withTypes = (text: string): string =>
  text.replace(HIDDEN_VALUE, (_, type: string) => `${type === 'Integer' ? 'an' : 'a'} ${type}`);

/** Hides what is said of the secrets that a finding marks, even of one that is short or is also a name. */
function hidingMarked({ text: source }: TextFile, at: Range, secrets: readonly WrittenSecret[]): Hide {
  const values = new Set(secrets.map(({ text }) => text));
  const isPart = secrets.some(({ start, end }) => start <= at.start && at.end <= end);
  const part = isPart ? PART.exec(source.slice(at.start, at.end))?.[0] : undefined;
  return (text) => {
    const hidden = text.replace(QUOTED_VALUE, (value) => (values.has(value) ? REDACTED : value));
    return part ? hidden.replace(new RegExp(`(?<!\\w)${escapeRegex(part)}(?!\\w)`, 'g'), REDACTED) : hidden;
  };
}

/** What hides the secrets in the range, if `said` may hold any. */
function hidingAt(analysis: Analysis, secrets: FileSecrets, at: Range, said: string): Hide[] {
  const marked = secrets.quotedIn(said, at);
  return marked.length === 0
    ? []
    : [new Redactor(analysis, [marked], [secrets]).hide, hidingMarked(secrets.file, at, marked)];
}

/** For a message about a place that is no finding. */
export function redactedMessage(analysis: Analysis, file: TextFile, at: Range, message: string): string {
  return hidingAt(analysis, new FileSecrets(analysis, file), at, message).reduce((rest, hide) => hide(rest), message);
}

function fixWithout(secrets: FileSecrets, fix: Fix, hide: Hide): Fix | undefined {
  // Most fixes write only blanks.
  if (fix.edits.every(({ text }) => /^[\s,\\]*$/.test(text))) return fix;
  const edits = editsWithout(secrets, fix.edits);
  return edits?.every(({ text }) => hide(text) === text) ? { ...fix, title: hide(fix.title), edits } : undefined;
}

function redact(finding: Finding, fileOf: FileOf, secrets: FileSecrets, hide: Hide): Finding {
  // A value may become a secret only where it is used, which its own file cannot tell.
  const isSecret = (at: Span): true | undefined =>
    (at.line === at.endLine && ALL_HIDDEN.test(hide(fileOf(at).text.slice(at.start, at.end)))) || undefined;
  const message = hide(finding.message);
  const help = finding.help && hide(finding.help);
  // What a secret is a misspelling of tells nearly all of it.
  const isTelling = message !== finding.message && help === finding.help && help?.startsWith('did you mean');
  return {
    ...finding,
    message,
    help: isTelling ? undefined : help,
    label: finding.label && hide(finding.label),
    when: finding.when && hide(finding.when),
    related: finding.related.map((site) => ({ ...site, message: hide(site.message), secret: isSecret(site) })),
    secret: finding.secret || isSecret(finding),
    fix: isTelling ? undefined : finding.fix && fixWithout(secrets, finding.fix, hide),
    ignored: finding.ignored && { reason: hide(finding.ignored.reason) },
  };
}

/** One after the other. The findings of a file mostly say the same, so each text is searched once. */
function joined(hides: readonly Hide[]): Hide {
  const known = new Map<string, string>();
  return (text) => {
    let shown = known.get(text);
    if (shown === undefined) {
      const hidden = hides.reduce((rest, hide) => hide(rest), text);
      known.set(text, (shown = hidden === text ? text : withTypes(hidden)));
    }
    return shown;
  };
}

/** `evaluated` knows the secrets of the catalog that the findings come from. */
export function redacted(findings: Finding[], analysis: Analysis, fileOf: FileOf, evaluated?: Redactor): Finding[] {
  if (findings.length === 0) return findings;
  const flagged = groupBy(
    findings.filter(({ secret }) => secret),
    ({ path }) => path,
  );
  const secretsOf = perObject((file: TextFile) => new FileSecrets(analysis, file, flagged.get(file.path)));
  const hidingIn = perObject((secrets: FileSecrets) => new Redactor(analysis, [secrets.evident], [secrets]).hide);
  const inCatalog = evaluated ? [evaluated.hide] : [];
  const hidingInOne = perObject((secrets: FileSecrets) => joined([hidingIn(secrets), ...inCatalog]));
  return findings.map((finding) => {
    const { message, help = '', label = '', related } = finding;
    const secrets = secretsOf(fileOf(finding));
    const inPlace = hidingAt(analysis, secrets, finding, `${message}\n${help}\n${label}`);
    if (inPlace.length === 0 && related.length === 0) return redact(finding, fileOf, secrets, hidingInOne(secrets));
    const byValue = [...new Set([secrets, ...related.map((site) => secretsOf(fileOf(site)))])].map(hidingIn);
    return redact(finding, fileOf, secrets, joined([...byValue, ...inPlace, ...inCatalog]));
  });
}
