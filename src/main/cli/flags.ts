import { InvalidArgumentError, Option, type Command } from 'commander';
import { parseInputValue } from '../../common/input-value';
import { limits } from '../../common/limits';
import { wordsOf, type JsonValue, type ProgramOptions, type SearchOptions } from '../../common/options';
import { messageOf } from '../../common/user-error';

export interface ProgramFlags extends Partial<Omit<ProgramOptions, 'buffer' | 'defines' | 'inputs'>> {
  readonly arg?: string[];
  readonly include?: string[];
  readonly buffer?: number | 'unbounded';
  readonly define?: ProgramOptions['defines'];
  readonly input?: ProgramOptions['inputs'];
}

export interface CheckFlags extends ProgramFlags, Partial<SearchOptions> {
  readonly db?: string;
  readonly store: boolean;
  readonly saveSchedule?: string;
  readonly sarif?: string;
  readonly suggestFences?: boolean;
  readonly json?: boolean;
}

export function integer(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

function countOr<Word extends string>(word: Word): (text: string) => number | Word {
  return (text) => (text === word ? word : integer(0)(text));
}

function seconds(text: string): number {
  if (Number.isFinite(Number(text)) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds above 0.');
}

function megabytes(text: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)(?:([MG])B?)?$/i.exec(text) ?? [];
  if (Number(amount) > 0) return Math.ceil(Number(amount) * (unit?.toUpperCase() === 'G' ? 1024 : 1));
  throw new InvalidArgumentError('Give megabytes, such as 500, or gigabytes, such as 4G.');
}

/** Collects a repeated NAME=VALUE. */
function assignments<T>(parse: (text: string) => T): (text: string, earlier?: Record<string, T>) => Record<string, T> {
  return (text, earlier) => {
    const [, name, value] = /^\s*([^=\s]+)\s*=\s*(.+)$/s.exec(text) ?? [];
    if (!name) throw new InvalidArgumentError('Write NAME=VALUE.');
    try {
      return { ...earlier, [name]: parse(value) };
    } catch (error) {
      throw new InvalidArgumentError(messageOf(error));
    }
  };
}

/** As for a C compiler, a bare name is 1, and the value may be empty. */
function definition(text: string, earlier?: Record<string, string>): Record<string, string> {
  const [, name, value = '1'] = /^\s*([^=\s]+)\s*(?:=\s*(.*))?$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Write NAME=VALUE.');
  return { ...earlier, [name]: value };
}

function appended(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export function databaseOption(): Option {
  return new Option('--db <file>', "the database of runs (default: the window's)");
}

export function addProgramFlags(command: Command): Command {
  return command
    .optionsGroup("The program (these override the file's pragma):")
    .option('--np <n>', 'how many processes run main', integer(1, limits.processes))
    .option('--buffer <n|unbounded>', 'how many messages a channel holds', countOr('unbounded'))
    .addOption(new Option('--deadlock <kind>', 'with potential, any send may wait').choices(wordsOf('deadlock')))
    .addOption(new Option('--memory <model>', 'the memory model').choices(wordsOf('memory')))
    .option('--spurious', 'let wait return without a notify')
    .option('-D, --define <name=value>', 'override a constant, or define a macro of C', definition)
    .option('-I, --include <folder>', "where to look for a C program's headers", appended)
    .option('--arg <text>', "an argument of a C program's main", appended)
    .option('--threads <n>', "the size of a C program's pool of threads", integer(1, limits.processes - 1))
    .option(
      '--input <name=value>',
      'fix an input: 3, 1/3, true, [1,2], {x:1}',
      assignments<JsonValue>(parseInputValue),
    );
}

export function addCheckFlags(command: Command): Command {
  return addProgramFlags(command)
    .optionsGroup('The search:')
    .addOption(new Option('--strategy <name>', 'how to search; auto by default').choices(wordsOf('strategy')))
    .addOption(new Option('--solver <name>', 'z3 implies mcr, and takes no shortcuts').choices(wordsOf('solver')))
    .option('--seed <n>', 'for the random strategy', integer(0))
    .option('--all', 'go on after the first violation')
    .option('--outcomes', 'list the distinct outcomes')
    .option('--strict', 'count warnings as violations')
    .option('--timeout <seconds>', 'stop after this long, for each file', seconds)
    .option('--max-steps <n>', 'follow no execution further than this', integer(1))
    .option('--max-memory <megabytes>', "stop at this much (default: a safe share of the machine's)", megabytes)
    .optionsGroup('The results:')
    .addOption(databaseOption())
    .option('--no-store', 'store nothing')
    .option('--keep <n|all>', 'explored traces to store besides findings and outcomes (default: 1000)', countOr('all'))
    .option('--save-schedule <file>', "write the first violation's schedule file")
    .option('--sarif <file>', 'write the findings and their schedules as SARIF, for code scanning')
    .option('--json', 'print one line of JSON for each file');
}

function given<T extends object>(values: T): Partial<T> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<T>;
}

export function overridesOf({
  np,
  buffer,
  deadlock,
  memory,
  spurious,
  define,
  input,
  arg,
  include,
  threads,
}: ProgramFlags): Partial<ProgramOptions> {
  return given({
    np,
    buffer: buffer === 'unbounded' ? null : buffer,
    deadlock,
    memory,
    spurious,
    defines: define,
    inputs: input,
    arguments: arg,
    includePaths: include,
    threads,
  });
}

export function searchOptionsOf(flags: CheckFlags): Partial<SearchOptions> {
  const { strategy, solver, all, outcomes, strict, seed, timeout, maxSteps, maxMemory, keep } = flags;
  return given({ strategy, solver, all, outcomes, strict, seed, timeout, maxSteps, maxMemory, keep });
}
