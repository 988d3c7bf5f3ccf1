export const menuNames = ['File', 'Run', 'Debug', 'View'] as const;

export type MenuName = (typeof menuNames)[number];

interface Entry<Id> {
  readonly id: Id;
  readonly title: string;
  readonly menu: MenuName;
  /** Electron accelerators. The first is the one shown. */
  readonly keys?: readonly string[];
  /** Whether a menu draws a separator above it. */
  readonly startsGroup?: boolean;
}

const entries = [
  { id: 'file.new', title: 'New program', menu: 'File', keys: ['CmdOrCtrl+Alt+N'] },
  { id: 'file.open', title: 'Open…', menu: 'File', keys: ['CmdOrCtrl+O'] },
  { id: 'file.welcome', title: 'Examples and recent files', menu: 'File', keys: ['CmdOrCtrl+Shift+E'] },
  { id: 'file.save', title: 'Save', menu: 'File', keys: ['CmdOrCtrl+S'], startsGroup: true },
  { id: 'file.saveAs', title: 'Save as…', menu: 'File', keys: ['CmdOrCtrl+Shift+S'] },
  { id: 'file.revert', title: 'Discard unsaved edits', menu: 'File' },
  { id: 'export.schedule', title: 'Save schedule file…', menu: 'File', startsGroup: true },
  { id: 'export.html', title: 'Export HTML report…', menu: 'File' },
  { id: 'export.markdown', title: 'Export Markdown…', menu: 'File' },
  { id: 'export.json', title: 'Export JSON…', menu: 'File' },
  { id: 'export.svg', title: 'Export graph as SVG…', menu: 'File' },
  { id: 'export.perfetto', title: 'Export for Perfetto…', menu: 'File' },
  { id: 'export.shiviz', title: 'Export for ShiViz…', menu: 'File' },

  { id: 'run.check', title: 'Check', menu: 'Run', keys: ['CmdOrCtrl+Enter'] },
  { id: 'run.compare', title: 'Compare with a spec…', menu: 'Run' },
  { id: 'run.byHand', title: 'Schedule by hand from the start', menu: 'Run' },
  { id: 'run.cancel', title: 'Cancel the search', menu: 'Run', keys: ['CmdOrCtrl+.'] },

  { id: 'debug.continue', title: 'Continue', menu: 'Debug', keys: ['F5'] },
  { id: 'debug.stepOver', title: 'Step over', menu: 'Debug', keys: ['F10'] },
  { id: 'debug.stepInto', title: 'Step into', menu: 'Debug', keys: ['F11'] },
  { id: 'debug.stepOut', title: 'Step out', menu: 'Debug', keys: ['Shift+F11'] },
  { id: 'debug.toCursor', title: 'Run to the cursor', menu: 'Debug', keys: ['CmdOrCtrl+F10'] },
  { id: 'debug.stop', title: 'Stop running', menu: 'Debug', keys: ['Escape'] },
  {
    id: 'debug.reverseContinue',
    title: 'Reverse continue',
    menu: 'Debug',
    keys: ['Alt+F5', 'Shift+F5'],
    startsGroup: true,
  },
  { id: 'debug.reverseOver', title: 'Reverse over', menu: 'Debug', keys: ['Alt+F10', 'Shift+F10'] },
  { id: 'debug.reverseInto', title: 'Reverse into', menu: 'Debug', keys: ['Alt+F11'] },
  { id: 'debug.reverseOut', title: 'Reverse out', menu: 'Debug', keys: ['Alt+Shift+F11'] },
  { id: 'trace.first', title: 'First step', menu: 'Debug', keys: ['Home'], startsGroup: true },
  { id: 'trace.back', title: 'Step back', menu: 'Debug', keys: ['Left'] },
  { id: 'trace.forward', title: 'Step forward', menu: 'Debug', keys: ['Right'] },
  { id: 'trace.last', title: 'Last step', menu: 'Debug', keys: ['End'] },
  { id: 'trace.play', title: 'Play or pause', menu: 'Debug', keys: ['Space'] },
  { id: 'debug.breakpoint', title: 'Toggle breakpoint', menu: 'Debug', keys: ['F9'], startsGroup: true },
  { id: 'debug.condition', title: 'Breakpoint condition…', menu: 'Debug', keys: ['Shift+F9'] },
  {
    id: 'trace.return',
    title: 'Back to the previous trace',
    menu: 'Debug',
    keys: ['CmdOrCtrl+Alt+B'],
    startsGroup: true,
  },
  { id: 'trace.close', title: 'Close the trace', menu: 'Debug' },

  { id: 'view.palette', title: 'Command palette…', menu: 'View', keys: ['CmdOrCtrl+K', 'CmdOrCtrl+Shift+P', 'F1'] },
  { id: 'source.definition', title: 'Go to definition', menu: 'View', keys: ['F12'] },
  { id: 'source.error', title: 'Go to the first error', menu: 'View', keys: ['F8'] },
  { id: 'view.sidebar', title: 'Toggle the sidebar', menu: 'View', keys: ['CmdOrCtrl+B'], startsGroup: true },
  { id: 'view.result', title: 'Show result', menu: 'View' },
  { id: 'view.runs', title: 'Show stored runs', menu: 'View' },
  { id: 'view.options', title: 'Show options', menu: 'View', keys: ['CmdOrCtrl+,'] },
  { id: 'view.source', title: 'Show source', menu: 'View', keys: ['CmdOrCtrl+1'], startsGroup: true },
  { id: 'view.lanes', title: 'Show process lanes', menu: 'View', keys: ['CmdOrCtrl+2'] },
  { id: 'view.state', title: 'Show state', menu: 'View', keys: ['CmdOrCtrl+3'] },
  { id: 'view.graph', title: 'Show happens-before graph', menu: 'View', keys: ['CmdOrCtrl+4'] },
  { id: 'view.breakpoints', title: 'Show breakpoints', menu: 'View', keys: ['CmdOrCtrl+5'] },
  { id: 'view.questions', title: 'Show questions', menu: 'View', keys: ['CmdOrCtrl+6'] },
  { id: 'view.scheduler', title: 'Show scheduler', menu: 'View', keys: ['CmdOrCtrl+7'] },
  { id: 'view.difference', title: 'Show difference from another trace', menu: 'View', keys: ['CmdOrCtrl+8'] },
  { id: 'view.flow', title: 'Show control flow', menu: 'View', keys: ['CmdOrCtrl+9'] },
  { id: 'view.reset', title: 'Reset the layout', menu: 'View', startsGroup: true },
  { id: 'theme.light', title: 'Light theme', menu: 'View', startsGroup: true },
  { id: 'theme.dark', title: 'Dark theme', menu: 'View' },
  { id: 'theme.system', title: 'System theme', menu: 'View' },
] as const satisfies readonly Entry<string>[];

export type CommandId = (typeof entries)[number]['id'];

export type Command = Entry<CommandId>;

/** Everything that the window can be told to do. The palette, the shortcuts and the menus all read this list. */
export const commands: readonly Command[] = entries;

export const commandById = Object.fromEntries(commands.map((command) => [command.id, command])) as Readonly<
  Record<CommandId, Command>
>;
