import type { ProgramOptions, SearchOptions } from '../common/options';
import { coalesce } from './coalesce';
import { workbench } from './connection';

/** Where each splitter stands, as a percentage. */
export const defaultSplits = { sidebar: 19, columns: 46, leftRows: 56, rightRows: 52 };

const defaults = {
  ...defaultSplits,
  theme: 'system' as 'system' | 'light' | 'dark',
  sidebarOpen: true,
  /** The key of the program that was open last. */
  lastProgram: '',
  /** Only those that differ from their defaults. */
  searchOptions: {} as Partial<SearchOptions>,
  /** The options that were set for programs, by their keys, latest first. */
  overrides: [] as [key: string, options: Partial<ProgramOptions>][],
};

type Settings = typeof defaults;

const current = $state({ ...defaults });
const save = coalesce(() => workbench.saveSetting('window', $state.snapshot(current)));

/** What the window remembers from one start to the next. */
export const settings: Readonly<Settings> = current;

export function remember(changes: Partial<Settings>): void {
  Object.assign(current, changes);
  void save();
}

export async function loadSettings(): Promise<void> {
  Object.assign(current, (await workbench.settings()).window);
}
