import { app } from 'electron';
import { chromiumFolder, launchOf, type Launch } from './desktop/launch';
import { registerScheme, servePage } from './desktop/page';
import { DesktopWindow } from './desktop/window';
import { makeFolder } from './store/make-folder';

function runApplication(launch: Launch): void {
  let window: DesktopWindow | undefined;
  let pendingFile = launch.file;
  let ready = false;
  /** Windows whose searches may still be storing what they found. */
  const unsettled = new Set<DesktopWindow>();

  function show(file: string | null): void {
    if (!ready) pendingFile = file ?? pendingFile;
    else if (window?.isOpen()) window.show(file);
    else unsettled.add((window = new DesktopWindow(file, launch.database)));
  }

  // macOS sends this before `ready` when a file starts the application.
  app.on('open-file', (event, path) => {
    event.preventDefault();
    show(path);
  });
  app.on('second-instance', (_event, _argv, _folder, data) => show((data as Launch).file));
  app.on('activate', () => show(null));
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin') app.quit();
  });
  app.on('will-quit', (event) => {
    event.preventDefault();
    void Promise.all([...unsettled].map(({ settled }) => settled)).then(() => app.exit());
  });

  registerScheme();
  void app.whenReady().then(() => {
    servePage();
    ready = true;
    show(pendingFile);
  });
}

const launch = launchOf(process.argv);
makeFolder(chromiumFolder(launch));
app.setPath('userData', chromiumFolder(launch));
if (app.requestSingleInstanceLock({ ...launch })) runApplication(launch);
else app.quit();
