import { optionWords, type ProgramOptions, type SearchOptions } from '../../common/options';

/** How one option is edited: as a check box, as one of some `choices`, or as a number. */
export interface OptionSpec<Options> {
  readonly name: keyof Options & string;
  readonly label: string;
  readonly hint: string;
  /** The label of each value. */
  readonly choices?: Readonly<Record<string, string>>;
  /** `word` may be typed in place of a number, and stands for `wordValue`. */
  readonly number?: { readonly min: number; readonly word?: string; readonly wordValue?: string | null };
}

const noLimit = { min: 1, word: 'none', wordValue: null };

export const programSpecs: readonly OptionSpec<ProgramOptions>[] = [
  { name: 'np', label: 'Processes', hint: 'How many processes run main', number: { min: 1 } },
  {
    name: 'buffer',
    label: 'Channel buffer',
    hint: 'Messages that a channel holds. With 0 a sender waits for its receiver.',
    number: { min: 0, word: 'unbounded', wordValue: null },
  },
  {
    name: 'deadlock',
    label: 'Deadlock',
    hint: 'Potential: any send may wait for its receiver, as in MPI',
    choices: optionWords.deadlock,
  },
  {
    name: 'memory',
    label: 'Memory model',
    hint: 'Sequential consistency, total store order or partial store order',
    choices: optionWords.memory,
  },
  { name: 'spurious', label: 'Spurious wake-ups', hint: 'A wait may end without a notify' },
];

export const searchSpecs: readonly OptionSpec<SearchOptions>[] = [
  {
    name: 'strategy',
    label: 'Strategy',
    hint: 'Random never answers verified',
    choices: optionWords.strategy,
  },
  {
    name: 'solver',
    label: 'Solver',
    hint: 'Z3 implies MCR, and sends every ordering question to Z3 with no shortcuts',
    choices: optionWords.solver,
  },
  { name: 'seed', label: 'Seed', hint: 'For the random strategy', number: { min: 0 } },
  { name: 'all', label: 'Find all violations', hint: 'Go on after the first, and report each kind and line once' },
  { name: 'outcomes', label: 'List outcomes', hint: 'Keep a trace for each distinct value of the output variables' },
  {
    name: 'strict',
    label: 'Warnings are violations',
    hint: 'Data races, leaks and unreceived messages fail the program',
  },
];

export const limitSpecs: readonly OptionSpec<SearchOptions>[] = [
  { name: 'timeout', label: 'Seconds', hint: 'Stop searching after this long', number: noLimit },
  {
    name: 'maxSteps',
    label: 'Steps',
    hint: 'The longest execution to follow',
    number: { ...noLimit, word: 'default' },
  },
  {
    name: 'maxMemory',
    label: 'Megabytes',
    hint: "By default, a safe share of the machine's memory",
    number: { ...noLimit, word: 'default' },
  },
  {
    name: 'keep',
    label: 'Traces to keep',
    hint: 'Explored traces to store, besides one for each finding and outcome: a number, or all',
    number: { min: 0, word: 'all', wordValue: 'all' },
  },
];

/** Throws if the text is not a value of the option. */
export function parseNumber(text: string, { min, word, wordValue }: NonNullable<OptionSpec<never>['number']>): unknown {
  if (text === word) return wordValue;
  if (/^\d{1,15}$/.test(text) && Number(text) >= min) return Number(text);
  throw new Error(`needs a whole number from ${min}${word ? `, or “${word}”` : ''}`);
}
