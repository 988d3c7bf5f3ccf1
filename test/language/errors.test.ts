import { describe, expect, it } from 'vitest';
import { formatDiagnostic } from '../../src/main/language/format-diagnostic';
import { errorsOf, run } from './helpers';

/** `§` marks where the one error must be. */
function expectError(marked: string, message: string) {
  const errors = errorsOf(marked.replace('§', ''));
  expect(errors.map((error) => [error.from, error.message])).toEqual([
    [marked.indexOf('§'), expect.stringContaining(message)],
  ]);
}

const declarations = `
  const int N = 2; input int n; shared int counter, a[N]; shared mutex m; shared semaphore s;
  struct Box { int width; } box, *p; int f(int v) { return v; } thread helper[2] { }\n`;

describe('in a function', () => {
  it.each([
    ['counter = 1§ // note\n counter = 2;', "expected ';'"],
    ['counter = n§\n assert n;', "expected ';'"],
    ['counter = (1 + 2§;', "expected ')'"],
    ['counter =§ ;', 'expected an expression'],
    ['f(1§ 2);', "expected ','"],
    ['§asert n == 1;', "did you mean 'assert'"],
    ['§whiel (n) { }', "did you mean 'while'"],
    ['counter = 3 §@ 4;', "unexpected '@'"],
    ['§else counter = 1;', "unexpected 'else'"],
    ['print(§“hi”);', 'curly quote'],
    ['counter§\u00a0= 1;', 'no-break space'],
    ['counter = §–1;', 'dash'],
    ['print(§"hi);\n', 'no closing quote'],
    ['§/* note', "no closing '*/'"],
    ['counter = §09;', 'octal'],
    ["counter = §'ab';", 'one character'],
    ['§unsigned u;', 'unbounded'],
    ['§goto end;', "no 'goto'"],
    ['§signal(s);', "'release(s)' for a semaphore"],
    ['§cas(&counter, 0, 1);', "'atomic { ... }'"],
    ['for (int i §in 0..2) ;', "a 'for' is C's"],
    ['select { when (n == 0)§: ; }', "with no ':'"],
    ['assert n ==§> n;', "write '!a || b'"],
    ['§countr++;', "did you mean 'counter'"],
    ['§unlok(m);', "did you mean 'unlock'"],
    ['§Bax b; b.width = 1;', "did you mean 'Box'"],
    ['box.§widht = 1;', "did you mean 'width'"],
    ['§p.width = 1;', "did you mean '->width'"],
    ['int x; int §x;', 'already declared'],
    ['{ int x; } §x = 1;', 'unknown name'],
    ['§static int x;', 'top level'],
    ['§n++;', 'an input'],
    ['recv(§n, any);', 'an input'],
    ['§N = 1;', 'a constant'],
    ['const int k = n; §k = 1;', 'const'],
    ['§f(1) = 2;', 'cannot be assigned'],
    ['§(int) counter = 2;', 'cannot be assigned'],
    ['counter = §box;', "expected 'int', but this is 'Box'"],
    ['p = §&counter;', "expected 'Box *', but this is 'int *'"],
    ['int b[3] = §a;', "expected 'int[3]', but this is 'int[2]'"],
    ['int b[2] = {1, 2, §3};', 'no room'],
    ['int b[§-1];', 'length -1'],
    ['§a == a;', "'==' does not apply"],
    ['§1.5 % 2;', "'%' does not apply"],
    ['a[§0.5];', 'expected an integer'],
    ['§f(1, 2);', "'f' takes 1 argument, not 2"],
    ['counter = §fence();', 'no value'],
    ['§wait(m);', 'wait(cond, mutex)'],
    ['lock(§s);', 'expected a mutex'],
    ['counter = §s;', 'cannot be read'],
    ['§s = 1;', 'cannot be read, copied or assigned'],
    ['send(1, §helper);', "as in 'helper[0]'"],
    ['spawn §main;', "only a 'thread'"],
    ['§break;', 'not within'],
    ['switch (n) { §continue; }', 'not within a loop'],
    ['switch (n) { case 2: §case N: }', "already has 'case 2'"],
    ['switch (n) { case §n: }', 'constant'],
    ['switch (n) { int b[§counter]; case 1: }', 'jump past'],
    ['return §1;', 'returns no value'],
    ['assert §forall {int i | i > 0} counter < i;', 'needs integer bounds'],
    ['atomic { counter++; §await n; }', 'first statement'],
    ['atomic { await n; §await n; }', 'first statement'],
    ['atomic { if (n) §await n; }', 'first statement'],
    ['atomic { §select { when (n) ; } }', "'select' is not allowed inside 'atomic'"],
    ...['lock(m);', 'acquire(s);', 'send(1, 0);', 'recv(counter, 0);', 'join helper;', 'barrier();'].map((blocking) => [
      `atomic { §${blocking} }`,
      "not allowed inside 'atomic'",
    ]),
    ['await §counter++;', 'side effects'],
    ['select { when (§trylock(m)) ; }', 'side effects'],
  ])('%j: %s', (body, message) => expectError(`${declarations} void main() { ${body} }`, message));

  it('allows await at the very start of nested atomic blocks', () => {
    expect(errorsOf(`${declarations} void main() { atomic { atomic { await f(counter) == 0; } unlock(m); } }`)).toEqual(
      [],
    );
  });
});

describe('at the top level', () => {
  it.each([
    ['struct S { int a; }§ // note\nshared int x;', "expected ';'"],
    ['shared int x§\ninvariant x;', "expected ';'"],
    ['§shard int x;', "did you mean 'shared'"],
    ['§proces w { }', "did you mean 'process'"],
    ['shared §x = 1;', "a type before 'x'"],
    ['int f() { return 1;\n§int g() { return 2; }', "expected '}'"],
    ['§#define N 3\n', 'const int'],
    ['§#pragma minimp memroy=tso\n', "did you mean 'memory'"],
    ['§#pragma minimp memory=arm\n', 'sc or tso or pso'],
    ['const int §A = B, B = A;', 'in terms of itself'],
    ['struct §S { struct S inner; };', 'in terms of itself'],
    ['shared int k, a[§k];', 'constants and inputs'],
    ['input int n; thread t[§n] { }', 'must be a constant'],
    ['thread t[2] { print(§id); }', 'id : N'],
    ['int §PID;', 'built in'],
    ['void f(§mutex m) { }', 'use a pointer'],
    ['shared mutex m = §1;', 'no initial value'],
    ['int §f(int); int g() { return f(1); }', 'has no body'],
    ['int §f(real); int f(int v) { return v; }', 'is defined on line 1'],
    ['int mine; invariant §mine == 0;', 'process variable'],
    ['finally §PID == 0;', "'PID' is not allowed"],
    ['shared int n; invariant §0 <= n <= 3;', "write '0 <= n && n <= 3'"],
    ['shared int a[2]; finally forall {int i | §0 <= i < 2} a[i];', "write '0 <= i && i < 2'"],
    ['input int n {n != 2 && §5 > n + 1 > 0};', "write '5 > n + 1 && n + 1 > 0'"],
    ['process p§(int id) { }', 'takes no parameters'],
    ['shared atomic §int x;', 'no atomic types'],
    ['shared int x; process p { invariant x §== 0; }', 'belongs at the top level'],
    ['shared int x; assert x §== 0;', "use 'invariant' or 'finally'"],
    ['void work() { } thread p { spawn §work(); }', 'takes a process, not a call'],
    ['shared int x = §choose(2);', 'initial value'],
    ['shared int x; input int n {n < §x};', 'only reads inputs'],
    ['process p { } §', "cannot have a 'main'"],
  ])('%j: %s', (text, message) => expectError(`${text}void main() { }`, message));

  it.each([
    ['', 'nothing to run'],
    ['thread t { }', 'nothing to run'],
    ['v\0o\0i\0d\0', 'UTF-16'],
    ['\ufffd\ufffdPNG', 'not UTF-8'],
  ])('%j: %s', (text, message) => expectError(`§${text}`, message));

  it.each(['invariant x > 0 &&§ ', 'finally x ==§', 'process q {\n await x <§\n'])('a file that ends in %j', (text) =>
    expectError(`shared int x; process p { }\n${text}`, 'expected an expression'),
  );
});

describe('through calls', () => {
  const lines = (text: string) => errorsOf(text).map(({ line }) => line);
  const functions =
    'shared mutex m; shared int x;\nvoid f() { g(); }\nvoid g() { f(); lock(m); }\nint h() { return x++; }\n';

  it('shows both the call and the statement that blocks', () => {
    expect(lines(`${functions}process p { atomic { f(); } }`)).toEqual([3, 5]);
  });

  it('follows a pointer only to functions of its type whose address is taken', () => {
    const call = 'process p { void (*q)() = idle; atomic { q(); } } void idle() { }';
    expect(lines(functions + call)).toEqual([]);
    expect(lines(`${functions}${call} void (*other)() = f;`)).toEqual([3, 5]);
  });

  it('keeps guards and properties free of side effects', () => {
    expect(lines(`${functions}process p { await h(); }`)).toEqual([4, 5]);
    expect(lines(`${functions}process p { } invariant h();`)).toEqual([4, 5]);
  });
});

describe('several errors', () => {
  it('reports each missing semicolon', () => {
    expect(errorsOf('process p {\n int x = 1\n x = (2;\n x = 3\n}').map(({ line }) => line)).toEqual([2, 3, 4]);
  });

  it('reports independent mistakes, but not their echoes', () => {
    const errors = errorsOf('shared Nod *top;\nprocess p {\n top = NULL;\n int x = y;\n if (z) x = w;\n}');
    expect(errors.map(({ line }) => line)).toEqual([1, 4, 5, 5]);
  });
});

describe('files as people save them', () => {
  const clean =
    '#pragma minimp np=2 // 二\noutput int größe; /* Ω */\nvoid main() {\n  print("привет");\n  größe = PID;\n}\n';
  it.each([
    ['a byte order mark', `\ufeff${clean}`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['lone CR', clean.replaceAll('\n', '\r')],
    ['tabs', clean.replace(/ +/g, '\t')],
    ['no final newline', `${clean}// end`],
  ])('%s changes nothing', (_, text) => {
    expect(run(text)).toMatchObject({ outcome: { größe: 1 }, printed: ['привет', 'привет'] });
    expect(errorsOf(text.replace('PID', 'PIT'))).toMatchObject([{ line: 5 }]);
  });
});

describe('formatDiagnostic', () => {
  const formatted = (text: string) => formatDiagnostic(errorsOf(text)[0], text).split('\n');

  it('aligns the caret under tabs and wide characters', () => {
    expect(formatted('process p {\r\n\tprint("日本e\u0301", nope);\r\n}')).toEqual([
      "test.mmp:2:16: error: unknown name 'nope'",
      ' 2 | \tprint("日本e\u0301", nope);',
      '   | \t               ^~~~',
    ]);
  });

  it('passes no control character to the terminal', () => {
    expect(formatted('process p { /* \x1b[2J \u202e */ nope; }')[1]).toBe(
      ' 1 | process p { /* \ufffd[2J \ufffd */ nope; }',
    );
  });

  it('shows only the neighbourhood of an error on a long line', () => {
    const [, line, caret] = formatted(`process p { ${';'.repeat(5000)} nope; ${';'.repeat(5000)} }`);
    expect(line.length).toBeLessThan(200);
    expect(line.indexOf('nope')).toBe(caret.indexOf('^'));
  });
});
