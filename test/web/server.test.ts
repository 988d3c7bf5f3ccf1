import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { corpus, Sandbox } from '../support/cli';
import { connectTo } from '../support/workbench-client';

const sandbox = new Sandbox();
let server: Awaited<ReturnType<Sandbox['serve']>>;
let url: URL;

beforeAll(async () => {
  server = await sandbox.serve();
  url = new URL(server.url);
});

afterAll(async () => {
  await server.stop();
  sandbox.remove();
});

async function request(path: string, headers = {}) {
  const [response] = await once(get({ host: url.hostname, port: url.port, path, headers }), 'response');
  return (response as IncomingMessage).resume();
}

test('prints only its address, which is on loopback and holds a token', () => {
  expect(server.output.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}\n$/);
});

test('gives the page, with a content security policy, for the token', async () => {
  const { statusCode, headers } = await request(`/${url.search}`);
  expect(statusCode).toBe(200);
  expect(headers['content-security-policy']).toMatch(/default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
  expect((await request(`/${url.search}`, { host: 'localhost:9000' })).statusCode).toBe(200);
});

test('refuses the page without the token, or with a foreign Host or Origin', async () => {
  const responses = await Promise.all([
    request('/'),
    request('/index.html'),
    request('/assets/..%2Findex.html'),
    request(`/?token=${'0'.repeat(48)}`),
    request(`/${url.search}`, { host: `example.test:${url.port}` }),
    request(`/${url.search}`, { origin: 'http://example.test' }),
  ]);
  expect(responses.map(({ statusCode }) => statusCode)).toEqual(Array(6).fill(403));
});

test('serves no file outside the built window', async () => {
  expect((await request(`/../../package.json${url.search}`)).statusCode).toBe(404);
});

test('refuses a socket without the token, its own Host and its own Origin', async () => {
  const attempts: [string, object][] = [
    ['', { origin: url.origin }],
    [url.search, {}],
    [url.search, { origin: 'http://127.0.0.1:1' }],
    [url.search, { origin: 'http://example.test', headers: { host: 'example.test' } }],
  ];
  for (const [search, options] of attempts) {
    await expect(once(new WebSocket(`ws://${url.host}/${search}`, options), 'open')).rejects.toThrow('403');
  }
});

test('reads and writes only program and schedule files', async () => {
  const { workbench, socket } = await connectTo(server.url);
  const notes = sandbox.write('notes.txt', 'private');
  const settings = sandbox.write('settings.json', '{"private": true}');
  symlinkSync(notes, sandbox.path('link.mmp'));
  symlinkSync(sandbox.path('new.txt'), sandbox.path('dangling.mmp'));
  await sandbox.run('check', corpus('core/lost-update.mmp'));

  for (const path of [notes, settings, sandbox.path('link.mmp')]) {
    await expect(workbench.openFile(path)).rejects.toThrow('is not a program file');
    await expect(workbench.saveFile(path, '')).rejects.toThrow('is not a program file');
  }
  await workbench.saveFile(sandbox.path('dangling.mmp'), '');
  await expect(workbench.saveScheduleFile(1, notes)).rejects.toThrow('is not a schedule file');
  await expect(workbench.saveScheduleFile(1, settings)).rejects.toThrow('exists and is not a schedule file');
  await expect(workbench.openScheduleFile(settings)).rejects.toThrow('is not a valid schedule file');
  expect([readFileSync(notes, 'utf8'), readFileSync(settings, 'utf8')]).toEqual(['private', '{"private": true}']);
  expect(existsSync(sandbox.path('new.txt'))).toBe(false);
  socket.close();
});

test('outlives messages that are no calls', async () => {
  const { workbench, socket } = await connectTo(server.url);
  for (const text of ['', 'null', '{', '{"t":"q"}', '{"t":"q","m":"runs","a":7}']) socket.send(text);
  await expect(workbench.$call('constructor' as 'runs')).rejects.toThrow('not found');
  expect(await workbench.initialFile()).toBe(null);
  socket.close();
});

test('says so when its port is taken or its file is missing', async () => {
  expect(await sandbox.run('serve', '--port', url.port)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`port ${url.port}`),
  });
  expect(await sandbox.run('serve', 'gone.mmp')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('gone.mmp: no such file'),
  });
});
