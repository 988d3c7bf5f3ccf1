// The page has a scheme of its own, since one that comes from `file:` may read every file of the user's.

import { net, protocol, session } from 'electron';
import { pathToFileURL } from 'node:url';
import { isAsset } from '../web/page-files';
import { installed } from '../workbench/paths';

const scheme = 'minimp';
export const pageUrl = `${scheme}://window/index.html`;

/** Only before the application is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
}

function isGranted(permission: string): boolean {
  return permission === 'clipboard-sanitized-write';
}

/** Only once it is ready. */
export function servePage(): void {
  protocol.handle(scheme, ({ url }) => {
    const { pathname } = new URL(url);
    if (pathname !== '/index.html' && !isAsset(pathname)) return new Response(null, { status: 404 });
    return net.fetch(pathToFileURL(installed(`out/renderer${pathname}`)).href);
  });
  session.defaultSession.setPermissionCheckHandler((_contents, permission) => isGranted(permission));
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer) => answer(isGranted(permission)));
}
