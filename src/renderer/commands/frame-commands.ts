import { chooseAndOpen, turnTo } from '../files/open';
import type { OpenProgram } from '../files/open-program.svelte';
import { programs } from '../files/programs.svelte';
import { layout } from '../layout/layout.svelte';
import { runs } from '../runs/runs.svelte';
import { selection } from '../selection/selection.svelte';
import { returnToQuestion } from '../selection/stored-trace';
import { defaultSplits, remember, settings } from '../settings.svelte';
import { exportCommands } from './export-commands';
import type { Handler, Handlers } from './registry.svelte';

function withProgram(run: (program: OpenProgram) => unknown, enabled = (): boolean => true): Handler {
  return {
    run: () => programs.current && run(programs.current),
    enabled: () => programs.current !== null && enabled(),
  };
}

function idle(): boolean {
  return !runs.searching;
}

function resetLayout(): void {
  layout.showFirstViews();
  remember({ ...defaultSplits, sidebarOpen: true });
}

/** The commands that belong to no one view. */
export const frameCommands: Handlers = {
  'file.new': { run: () => turnTo(programs.openText()) },
  'file.open': { run: chooseAndOpen },
  'file.welcome': { run: () => (layout.welcome = !layout.welcome) },
  'file.save': withProgram((program) => programs.save(program)),
  'file.saveAs': withProgram((program) => programs.saveAs(program)),
  'file.revert': withProgram(
    (program) => program.revert(),
    () => programs.current?.edited === true,
  ),
  ...exportCommands,

  'run.check': withProgram((program) => runs.check(program), idle),
  'run.compare': withProgram((program) => runs.compare(program), idle),
  'run.byHand': withProgram((program) => runs.startByHand(program), idle),
  'run.cancel': { run: () => runs.cancel(), enabled: () => runs.live !== null },
  'trace.return': { run: returnToQuestion, enabled: () => selection.trace?.live?.cameFrom !== undefined },
  'trace.close': { run: () => selection.close(), enabled: () => selection.trace !== null },

  'view.sidebar': { run: () => remember({ sidebarOpen: !settings.sidebarOpen }) },
  'view.result': { run: () => layout.showSidebar('result') },
  'view.runs': { run: () => layout.showSidebar('runs') },
  'view.options': { run: () => layout.showSidebar('options') },
  'view.reset': { run: resetLayout },
  'theme.light': { run: () => remember({ theme: 'light' }) },
  'theme.dark': { run: () => remember({ theme: 'dark' }) },
  'theme.system': { run: () => remember({ theme: 'system' }) },
};
