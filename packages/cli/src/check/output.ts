// Decides which reporters a check uses, and where each one's text goes.
import { Lines } from '@pplint/grammar';
import type { Linter, PuppetLintOutput, Rule } from '@pplint/linter';
import { isInside, type TextFile, toAbsolute } from '@pplint/project';
import { cwd, shown, workTreeOf } from '../files.ts';
import { github } from '../reporters/github.ts';
import { json } from '../reporters/json.ts';
import { puppetLintJson, puppetLintText } from '../reporters/puppet-lint.ts';
import type { Report, Reporter } from '../reporters/report.ts';
import { summary } from '../reporters/summary.ts';
import { concise, full } from '../reporters/text.ts';
import { type Colors, colorsFor, noColors, printNotice, writeTo } from '../terminal.ts';
import { writeFile } from '../write/write.ts';
import type { CheckValues } from './options.ts';
import type { ReportFiles } from './report-files.ts';

type Format = NonNullable<CheckValues['format']> | 'puppet-lint-json';

type Contents = Omit<Report, 'nameOf' | 'repository' | 'linesOf' | 'fileAt' | 'ruleNamed'>;

/** A job in an image without git has no `.git`, but the service says where it put the files. */
function repositoryOf([file = cwd]: readonly string[]): string {
  const { GITHUB_WORKSPACE, CI_PROJECT_DIR } = process.env;
  const checkout = toAbsolute(GITHUB_WORKSPACE || CI_PROJECT_DIR || cwd);
  return workTreeOf(cwd) ?? workTreeOf(file) ?? (isInside(checkout, cwd) ? checkout : cwd);
}

export function reportOf(
  contents: Contents,
  { inputs }: Linter,
  rules: readonly Rule[],
  mask: (file: TextFile) => TextFile,
): Report {
  const fileAt = inputs.memo((path: string) => {
    const text = inputs.read(path);
    return typeof text === 'string' ? { path, text, lines: new Lines(text) } : undefined;
  });
  return {
    ...contents,
    nameOf: shown,
    repository: repositoryOf(contents.files),
    linesOf: (path) => fileAt(path)?.lines,
    fileAt: inputs.memo((path: string) => fileAt(path) && mask(fileAt(path)!)),
    ruleNamed: (name) => rules.find((rule) => rule.name === name),
  };
}

function formatFrom({ sarif, json, logFormat }: PuppetLintOutput): Format | undefined {
  return sarif ? 'sarif' : json ? 'puppet-lint-json' : logFormat ? 'puppet-lint' : undefined;
}

/** The command line comes before an rc file. There, `--with-context` asks for nothing that `full` lacks. */
export function chooseFormat(
  values: CheckValues,
  fromFlags: PuppetLintOutput,
  fromFiles: PuppetLintOutput,
): Format | undefined {
  const wantsText = fromFlags.withContext || fromFlags.withFilename;
  return values.format ?? formatFrom(fromFlags) ?? formatFrom(fromFiles) ?? (wantsText ? 'puppet-lint' : undefined);
}

/** For formats that cannot mark a finding as ignored, and would show it as a fault. */
const withoutIgnored =
  (reporter: Reporter): Reporter =>
  (report) =>
    reporter({ ...report, findings: report.findings.filter(({ ignored }) => !ignored) });

async function reporterFor(format: Format, output: PuppetLintOutput, colors: Colors): Promise<Reporter> {
  switch (format) {
    case 'full':
      return (report) => full(report, colors) + summary(report, colors);
    case 'concise':
      return (report) => concise(report, colors);
    case 'json':
      return json;
    case 'github':
      return withoutIgnored(github);
    case 'puppet-lint':
      return (report) => puppetLintText(report, output);
    case 'puppet-lint-json':
      return (report) => puppetLintJson(report, output);
    case 'sarif': {
      const { sarif, sarifNotice } = await import('../reporters/sarif.ts');
      const withNotice: Reporter = (report) => {
        const notice = sarifNotice(report);
        if (notice) printNotice(notice);
        return sarif(report);
      };
      // GitHub pays no heed to a result's suppressions, and would open an alert for each.
      return process.env.GITHUB_ACTION ? withoutIgnored(withNotice) : withNotice;
    }
    case 'codeclimate':
      return withoutIgnored((await import('../reporters/codeclimate.ts')).codeclimate);
    case 'junit':
    case 'checkstyle':
      return withoutIgnored((await import('../reporters/xml.ts'))[format]);
  }
}

export interface Destination {
  /** Undefined when nobody chose one. */
  readonly format: Format | undefined;
  readonly files: ReportFiles;
  readonly stream: NodeJS.WriteStream;
  readonly output: PuppetLintOutput;
  /** puppet-lint prints a path as it was given, and editors match on that. */
  readonly gaveAbsolutePaths: boolean;
}

export async function deliver(report: Report, destination: Destination): Promise<void> {
  const { format, files, stream, output, gaveAbsolutePaths } = destination;
  const file = files.chosenFormat;
  const render = async (name: Format, colors = noColors): Promise<string> => {
    const reporter = await reporterFor(name, output, colors);
    return reporter(
      gaveAbsolutePaths && name.startsWith('puppet-lint') ? { ...report, nameOf: (path) => path } : report,
    );
  };

  const onScreen = file === undefined ? (format ?? 'full') : 'full';
  // puppet-lint annotates by itself in GitHub Actions, and a team that swaps it for pplint should not lose that.
  if (process.env.GITHUB_ACTION && (format === undefined || file !== undefined))
    writeTo(stream, await render('github'));
  writeTo(stream, await render(onScreen, colorsFor(stream)));
  if (onScreen !== 'full') [...report.remarks, ...(report.unseen ? [report.unseen] : [])].forEach(printNotice);

  if (file !== undefined) await writeFile(file, await render(format ?? 'full'));
  if (files.codeclimate) await writeFile(files.codeclimate, await render('codeclimate'));
}
