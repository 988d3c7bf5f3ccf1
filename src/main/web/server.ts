// Any page in the user's browser can send requests to a loopback port. So the socket, through which everything is
// done, needs the token and this server's own Origin, and a foreign Host is refused, which defeats DNS rebinding.

import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { WebSocketServer, type WebSocket } from 'ws';
import { messageOf, UserError } from '../../common/user-error';
import type { HostApi, TextChannel } from '../../common/workbench';
import { installed } from '../workbench/paths';
import { WindowHost } from '../workbench/window-host';
import { contentSecurityPolicy, isAsset } from './page-files';

export interface ServerOptions {
  /** 0 for any free one. */
  readonly port: number;
  readonly file: string | null;
  readonly database: string;
}

export interface Server {
  readonly url: string;
  close(): Promise<void>;
}

const address = '127.0.0.1';
/** With any port, since an SSH tunnel or a container may map it. */
const loopbackHost = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

const headers = new Map([
  ['Content-Security-Policy', `${contentSecurityPolicy}; frame-ancestors 'none'`],
  ['Referrer-Policy', 'no-referrer'],
  ['X-Content-Type-Options', 'nosniff'],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
]);

function isOwn({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return loopbackHost.test(host) && (origin === undefined || origin === `http://${host}`);
}

function hasToken({ url = '' }: IncomingMessage, token: string): boolean {
  const given = Buffer.from(new URLSearchParams(url.split('?')[1]).get('token') ?? '');
  return given.length === token.length && timingSafeEqual(given, Buffer.from(token));
}

function channelOf(socket: WebSocket): TextChannel {
  return {
    post: (message) => socket.send(message),
    on: (listener) => socket.on('message', (data) => listener(String(data))),
  };
}

async function noDialog(): Promise<never> {
  throw new UserError('a browser has no native dialogs');
}

export async function startServer({ port, file, database }: ServerOptions): Promise<Server> {
  const token = randomBytes(24).toString('hex');
  const sendFile = sirv(installed('out/renderer'), { etag: true });
  const hostApi: HostApi = {
    initialFile: async () => file,
    setMenus: async () => {},
    showOpenDialog: noDialog,
    showSaveDialog: noDialog,
  };
  const windows = new Set<WindowHost>();

  const server = createServer((request, response) => {
    response.setHeaders(headers);
    if (isOwn(request) && (isAsset(request.url ?? '') || hasToken(request, token))) return sendFile(request, response);
    response
      .writeHead(403, { 'Content-Type': 'text/plain' })
      .end('Open the whole address that minimp serve printed.\n');
  });

  try {
    await once(server.listen(port, address), 'listening');
  } catch (error) {
    throw new UserError(`cannot serve on port ${port}: ${messageOf(error)}`);
  }

  const sockets = new WebSocketServer({
    server,
    verifyClient: ({ req }, answer) => answer(isOwn(req) && 'origin' in req.headers && hasToken(req, token), 403),
  });
  sockets.on('connection', (socket) => {
    const window = new WindowHost(channelOf(socket), hostApi, database);
    windows.add(window);
    socket.on('error', () => socket.terminate());
    socket.on('close', () => void window.close().then(() => windows.delete(window)));
  });

  return {
    url: `http://${address}:${(server.address() as AddressInfo).port}/?token=${token}`,
    async close() {
      server.close().closeAllConnections();
      sockets.clients.forEach((socket) => socket.terminate());
      await Promise.all([...windows].map((window) => window.close()));
    },
  };
}
