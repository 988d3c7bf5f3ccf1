import { app, BrowserWindow, dialog, type FileFilter } from 'electron';
import { once } from 'node:events';
import { dirname, resolve } from 'node:path';
import { fileExtensions, type FileKind } from '../../common/files';
import { ipcChannel, type HostApi, type TextChannel } from '../../common/workbench';
import { installed } from '../workbench/paths';
import { WindowHost } from '../workbench/window-host';
import { showMenus } from './menu';
import { pageUrl } from './page';

function filterOf(kinds: readonly FileKind[]): FileFilter {
  return { name: `MiniMP ${kinds.join(' or ')}`, extensions: kinds.flatMap((kind) => fileExtensions[kind]) };
}

export class DesktopWindow {
  /** Resolves once the window has closed and its searches have stored what they had found. */
  readonly settled: Promise<void>;
  private readonly window: BrowserWindow;
  private readonly host: WindowHost;
  /** Where dialogs start. Left to itself, Electron starts each one in Downloads. */
  private folder = app.isPackaged ? app.getPath('home') : process.cwd();

  constructor(
    private file: string | null,
    database: string,
  ) {
    if (file !== null) this.chosen(file);
    this.window = new BrowserWindow({
      title: 'MiniMP',
      icon: installed('resources/icon.png'),
      width: 1440,
      height: 900,
      minWidth: 800,
      minHeight: 500,
      show: false,
      webPreferences: {
        preload: installed('out/preload/index.cjs'),
        contextIsolation: true,
        sandbox: true,
        nodeIntegration: false,
        // The spelling checker would download its dictionaries.
        spellcheck: false,
      },
    });
    this.host = new WindowHost(this.channel(), this.hostApi(), database);
    this.settled = once(this.window, 'closed').then(() => this.host.close());

    const { webContents } = this.window;
    webContents.on('will-navigate', (event) => event.preventDefault());
    webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
    webContents.on('render-process-gone', (_event, { reason }) => {
      if (reason !== 'clean-exit' && this.isOpen()) void this.offerReload();
    });
    this.window.once('ready-to-show', () => this.window.show());
    void this.window.loadURL(pageUrl);
  }

  isOpen(): boolean {
    return !this.window.isDestroyed();
  }

  show(file: string | null): void {
    if (this.window.isMinimized()) this.window.restore();
    this.window.focus();
    if (file === null) return;
    // A page that is still loading misses the event, and then asks for its initial file.
    this.file = this.chosen(file);
    this.host.emit('openRequested', file);
  }

  private async offerReload(): Promise<void> {
    const message = 'The window has crashed. Unsaved edits and stored runs are kept.';
    await dialog.showMessageBox(this.window, { type: 'error', message, buttons: ['Reload'] });
    if (this.isOpen()) this.window.reload();
  }

  private chosen(path: string): string {
    this.folder = dirname(path);
    return path;
  }

  private channel(): TextChannel {
    const { webContents } = this.window;
    return {
      post: (message) => {
        if (!webContents.isDestroyed()) webContents.send(ipcChannel, message);
      },
      on: (listener) =>
        webContents.ipc.on(ipcChannel, ({ senderFrame }, message: string) => {
          if (senderFrame === webContents.mainFrame && senderFrame.url.startsWith(pageUrl)) listener(message);
        }),
    };
  }

  private hostApi(): HostApi {
    return {
      initialFile: async () => this.file,
      setMenus: async (menus) => showMenus(menus, (id) => this.host.emit('command', id)),
      showOpenDialog: async (kinds) => {
        const { canceled, filePaths } = await dialog.showOpenDialog(this.window, {
          defaultPath: this.folder,
          filters: [filterOf(kinds)],
          properties: ['openFile'],
        });
        return canceled ? null : this.chosen(filePaths[0]);
      },
      showSaveDialog: async (kind, suggestedPath) => {
        const { canceled, filePath } = await dialog.showSaveDialog(this.window, {
          defaultPath: resolve(this.folder, suggestedPath),
          filters: [filterOf([kind])],
          properties: ['createDirectory', 'showOverwriteConfirmation'],
        });
        return canceled ? null : this.chosen(filePath);
      },
    };
  }
}
