// As much of Electron as the shell uses, behaving as electron.d.ts describes it.

import assert from 'node:assert';
import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { vi } from 'vitest';

const contentTypes: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** Emits an event that listeners may cancel, and returns whether one did. */
export function emitCancellable(emitter: EventEmitter, name: string, ...args: unknown[]) {
  let prevented = false;
  emitter.emit(name, { preventDefault: () => (prevented = true) }, ...args);
  return prevented;
}

export function createElectron({ firstInstance = true } = {}) {
  const windows: BrowserWindow[] = [];
  let ready = false;
  let becomeReady = () => {};
  const whenReady = new Promise<void>((resolve) => (becomeReady = resolve)).then(() => void (ready = true));

  class BrowserWindow extends EventEmitter {
    private destroyed = false;
    /** Carries what the main process sends to the page. */
    readonly ipcRenderer = new EventEmitter();
    readonly loadURL = vi.fn((url: string) => (this.webContents.mainFrame.url = url));
    readonly reload = vi.fn();
    readonly focus = vi.fn();
    readonly show = vi.fn();
    readonly webContents = Object.assign(new EventEmitter(), {
      ipc: new EventEmitter(),
      mainFrame: { url: '' },
      setWindowOpenHandler: vi.fn(),
      isDestroyed: () => this.destroyed,
      send: (channel: string, message: unknown) => {
        if (this.destroyed) throw new Error('Object has been destroyed');
        this.ipcRenderer.emit(channel, {}, structuredClone(message));
      },
    });

    constructor(readonly options: Electron.BrowserWindowConstructorOptions) {
      super();
      if (!ready) throw new Error('Cannot create BrowserWindow before app is ready');
      windows.push(this);
    }

    isDestroyed = () => this.destroyed;
    isMinimized = () => false;

    /** What the page's `ipcRenderer.send` does. */
    receive(channel: string, message: unknown, senderFrame = this.webContents.mainFrame) {
      this.webContents.ipc.emit(channel, { senderFrame }, structuredClone(message));
    }

    close() {
      this.destroyed = true;
      this.emit('closed');
    }
  }

  const app = Object.assign(new EventEmitter(), {
    setPath: vi.fn(),
    requestSingleInstanceLock: vi.fn(() => firstInstance),
    isPackaged: false,
    whenReady: () => whenReady,
    exit: vi.fn(),
    quit() {
      windows.filter((window) => !window.isDestroyed()).forEach((window) => window.close());
      if (!emitCancellable(app, 'will-quit')) app.exit();
    },
  });

  const Menu = { buildFromTemplate: (template: unknown) => template, setApplicationMenu: vi.fn() };
  const dialog = { showOpenDialog: vi.fn(), showSaveDialog: vi.fn(), showMessageBox: vi.fn() };
  const session = { defaultSession: { setPermissionCheckHandler: vi.fn(), setPermissionRequestHandler: vi.fn() } };
  const handlers = new Map<string, (request: Request) => Response | Promise<Response>>();
  const protocol = {
    registerSchemesAsPrivileged: vi.fn(() => assert(!ready)),
    handle: (scheme: string, handler: (request: Request) => Response) => {
      assert(ready);
      handlers.set(`${scheme}:`, handler);
    },
  };
  const net = {
    async fetch(url: string): Promise<Response> {
      const { protocol, pathname } = new URL(url);
      if (protocol !== 'file:') return handlers.get(protocol)!(new Request(url));
      const headers = { 'Content-Type': contentTypes[extname(pathname)] ?? 'application/octet-stream' };
      return new Response(readFileSync(new URL(url)), { headers });
    },
  };
  return { app, BrowserWindow, Menu, dialog, net, protocol, session, windows, becomeReady };
}
