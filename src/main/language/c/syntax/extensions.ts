/** Takes out of a stream of tokens what means nothing to a checker, and gives GNU's keywords their standard spelling. */
import { fail } from '../../compile-error';
import { closingOf, spanOver, spelling, type Token, tokensOf } from '../preprocess/tokens';
import { type LayoutAttribute, layoutAttributesIn, withLayoutAttributes } from './layout-attributes';

const ignored = /^(?:__)?(?:inline|restrict|extension)(?:__)?$|^_Noreturn$/;
const withOperand = /^(?:__attribute(?:__)?|_Alignas|_Pragma|__declspec)$/;
const assembly = /^(?:__)?asm(?:__)?$/;
const meaningful = /^(?:__)?(cleanup|constructor|destructor|vector_size|alias|omp)(?:__)?$/;

const spellings = new Map([
  ['__thread', '_Thread_local'],
  ['__const', 'const'],
  ['__const__', 'const'],
  ['__signed', 'signed'],
  ['__signed__', 'signed'],
  ['__volatile', 'volatile'],
  ['__volatile__', 'volatile'],
  ['typeof', '__typeof__'],
  ['__typeof', '__typeof__'],
  ['__alignof', '_Alignof'],
  ['__alignof__', '_Alignof'],
]);

export function withoutExtensions(tokens: readonly Token[]): Token[] {
  const kept: Token[] = [];
  const attributes: LayoutAttribute[] = [];
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    const { kind, text } = token;
    const opens = tokens[i + 1]?.text === '(';
    if (kind !== 'name') kept.push(token);
    else if (withOperand.test(text) && opens) {
      const operand = tokens.slice(i + 2, (i = closingOf(tokens, i + 1)));
      const [, name] =
        operand.map((part) => meaningful.exec(part.text.replace(/^"(omp) .*/, '$1'))).find(Boolean) ?? [];
      if (name) fail(token.span, `'${name}' in '${text}' is not supported`);
      attributes.push(...layoutAttributesIn(token, withoutExtensions(operand), kept.length));
    } else if (assembly.test(text) && (opens || tokens[i + 2]?.text === '(')) {
      const open = opens ? i + 1 : i + 2;
      i = closingOf(tokens, open);
      const previous = kept.at(-1);
      const span = spanOver(token.span, (tokens[i] ?? token).span);
      if (isStatementStart(kept, previous)) kept.push(...tokensOf(assemblyCall(tokens.slice(open + 1, i)), span));
    } else if (text === '_Atomic' && opens) kept.push({ ...token, text: '$atomic_type' });
    else if (!ignored.test(text) || text === 'extension')
      kept.push(spellings.has(text) ? { ...token, text: spellings.get(text)! } : token);
  }
  return withLayoutAttributes(kept, attributes);
}

/** After a declarator, `asm` only names a symbol for the linker. */
function isStatementStart(before: readonly Token[], previous: Token | undefined): boolean {
  if (previous?.text !== ')') return previous?.kind !== 'name' || previous.text === 'else' || previous.text === 'do';
  let open = before.length - 1;
  for (let depth = 0; open > 0; open--) {
    depth += before[open].text === ')' ? 1 : before[open].text === '(' ? -1 : 0;
    if (depth === 0) break;
  }
  return ['if', 'while', 'for'].includes(before[open - 1]?.text);
}

/** Only hints to the processor and fences are understood, and only without operands. */
function assemblyCall(operand: readonly Token[]): string {
  const [, code = null] = /^"(.*?)(?:;|\\n|\\t)*"[ :]*(?:"memory")?$/.exec(spelling(operand)) ?? [];
  if (code === 'mfence') return '$fence()';
  if (code !== null && /^(?:|nop|pause|yield|rep;? ?nop)$/.test(code)) return '(void)0';
  return '$unsupported("inline assembly is not supported")';
}
