export interface Option {
  /** One line for `--help`. */
  readonly help: string;
  /** What help calls the value, such as `FILE`. An option without one is a switch. */
  readonly value?: string;
  readonly choices?: readonly string[];
  readonly short?: string;
  /** Starts a new section of `--help`. */
  readonly heading?: string;
}

/** By long name, without the dashes. */
export type Options = Readonly<Record<string, Option>>;

export type Values<Table extends Options> = {
  readonly [Name in keyof Table]?: Table[Name] extends { choices: readonly (infer Choice)[] }
    ? Choice
    : Table[Name] extends { value: string }
      ? string
      : true;
};

/** 0: all is well; 1: the code has faults; 2: pplint could not do its job. */
export type ExitCode = 0 | 1 | 2;

export interface Command<Table extends Options = Options> {
  /** What follows the options in the usage line, such as `[PATH...]`. A command without it takes none. */
  readonly operands?: string;
  /** Paragraphs for `--help`, after the summary in the command table. */
  readonly description?: string;
  readonly options: Table;
  /** Gives the long name of an option that the user spelt in another way. */
  respell?(spelling: string): string | undefined;
  /** Takes a switch that is not in `options`, and says whether it is known. */
  acceptsSwitch?(spelling: string): boolean;
  /** More candidates for "did you mean". */
  otherSpellings?(): readonly string[];
  /** Throws a UserError for a mistake of the user's. `switches` are those that `acceptsSwitch` took. */
  run(values: Values<Table>, operands: readonly string[], switches: readonly string[]): ExitCode | Promise<ExitCode>;
}

export function defineCommand<const Table extends Options>(command: Command<Table>): Command<Table> {
  return command;
}
