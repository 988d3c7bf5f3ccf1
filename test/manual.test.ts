// docs/testing.md says how to write an example that this runs.

import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { marked, type Token } from 'marked';
import { expect } from 'vitest';
import { bin, root, type Sandbox } from './support/cli';
import { test } from './support/sandbox-test';

const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

function tokensOf<Type extends string>(page: string, type: Type) {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(readFileSync(join(root, page), 'utf8')), (token) => void tokens.push(token));
  return tokens.filter((token) => token.type === type) as Extract<Token, { type: Type }>[];
}

/** `output` is null where the page states none, and `program` is the last one shown before it. */
function examplesOf(page: string) {
  const examples: { command: string; output: string | null; program: string }[] = [];
  let program = '';
  for (const { lang, text } of tokensOf(page, 'code')) {
    if (lang === 'c') program = text;
    for (const [command] of lang === 'sh' ? text.matchAll(/^(npx )?minimp .*/gm) : [])
      examples.push({ command, output: null, program });
    for (const [, command, output] of lang === 'console' ? `${text}\n`.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm) : [])
      examples.push({ command, output, program });
  }
  return examples;
}

/** Times vary, so they match any other. */
function patternOf(output: string) {
  const literal = (text: string) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace(/\d+ ms/, '[\\d.]+ m?s');
  const lineOf = (line: string) =>
    line.trim() === '...' ? '(.*\n)*' : `${line.split('...').map(literal).join('.*')}\n`;
  return new RegExp(`^${output.split('\n').slice(0, -1).map(lineOf).join('')}$`);
}

function runInShell(sandbox: Sandbox, command: string) {
  const script = `minimp() { "$NODE" "$MINIMP" "$@"; }; ${command.replace(/^npx /, '')}`;
  Object.assign(sandbox.env, { NODE: process.execPath, MINIMP: bin });
  return sandbox.spawn('sh', '-c', script).ended;
}

test.for(pages.filter((page) => examplesOf(page).length > 0))('the examples of %s run', async (page, { sandbox }) => {
  cpSync(join(root, 'resources'), sandbox.path('resources'), { recursive: true });
  for (const { command, output, program } of examplesOf(page)) {
    const file = /minimp check (\w+\.(?:mmp|c))/.exec(command)?.[1];
    if (file && !existsSync(sandbox.path(file))) sandbox.write(file, program);
    const { status, stdout, stderr } = await runInShell(sandbox, command);
    if (output === null)
      expect({ command, stderr, status }).toMatchObject({ stderr: '', status: expect.toBeOneOf([0, 1]) });
    else expect(stdout + stderr, command).toMatch(patternOf(output));
  }
});

test('every link leads to a file, and to a heading in it', () => {
  const anchorsOf = (page: string) =>
    tokensOf(page, 'heading').map(({ text }) =>
      text
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap((page) =>
    [...tokensOf(page, 'link'), ...tokensOf(page, 'image')].flatMap(({ href }) => {
      const [path, anchor] = href.split('#');
      const target = path ? join(dirname(page), path) : page;
      const leads =
        URL.canParse(href) || (existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor)));
      return leads ? [] : `${page}: ${href}`;
    }),
  );
  expect(broken).toEqual([]);
});
