import { type PuppetLintOutput, UserError } from '@pplint/linter';
import { diskHost, toAbsolute } from '@pplint/project';
import { earlierText } from '../write/earlier-text.ts';
import { refuseOutside } from '../write/write.ts';

/** Absolute. */
export interface ReportFiles {
  readonly chosenFormat: string | undefined;
  readonly codeclimate: string | undefined;
}

/** Settles where reports go before the run, so that a mistake costs neither time nor a file. */
export async function reportFiles(
  outputFile: string | undefined,
  { codeclimateReportFile, logFormat }: PuppetLintOutput,
  notices: string[],
): Promise<ReportFiles> {
  const replaceable = async (name: string | undefined): Promise<string | undefined> => {
    if (name === undefined) return undefined;
    const path = toAbsolute(name);
    if (!diskHost.kind(path)) return path;
    const { isReport } = await import('../reporters/recognise.ts');
    earlierText(path, 'report', (text) => isReport(text, logFormat));
    return path;
  };
  const chosenFormat = await replaceable(outputFile);
  const { name, repository } = codeclimateReportFile ?? {};
  if (name && repository) {
    try {
      refuseOutside(repository, toAbsolute(name));
      return { chosenFormat, codeclimate: await replaceable(name) };
    } catch (error) {
      // An rc file never stops the run.
      if (!(error instanceof UserError)) throw error;
      notices.push(`the rc file's --codeclimate-report-file is ignored: ${error.message}`);
    }
  }
  const asked = (!repository && name) || process.env.CODECLIMATE_REPORT_FILE || undefined;
  return { chosenFormat, codeclimate: await replaceable(asked) };
}
