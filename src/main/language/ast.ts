/** A program as written, before names mean anything. It has C's shape and owes nothing to the parser. */
import type { Span } from '../../common/source';
import type { ArithmeticOperator, BinaryExpression } from '../model/expression';
import type { Numeric } from '../model/numeric';
import type { PrimitiveType } from '../model/type';

type Node<Kind extends string, Parts = unknown> = Readonly<{ kind: Kind; span: Span } & Parts>;

export type Name = Node<'name', { text: string }>;

/** C's `aligned`, with a number or a type, or else `packed`. */
export type Layout = Expression | 'packed';

export type StructType = Node<
  'struct',
  { tag: Name | null; fields: readonly Declaration[] | null; union: boolean; layouts: readonly Layout[] }
>;
export type EnumType = Node<'enum', { tag: Name | null; members: readonly Enumerator[] | null }>;
/** `further` is what C's `...` or `()` says of more arguments. */
export type FunctionType = Node<
  'function',
  { result: Type; parameters: readonly Parameter[]; further?: 'variadic' | 'unspecified' }
>;
export type ArrayType = Node<'array', { element: Type; length: Expression | null }>;

export type Type =
  | Name
  | Node<'primitive', { name: 'int' | 'real' | 'char' | 'void' }>
  | Node<'qualified', { type: Type; const: boolean; volatile: boolean; atomic: boolean }>
  | Node<'pointer', { target: Type }>
  | ArrayType
  | FunctionType
  | StructType
  | EnumType
  // Only in C.
  | Node<'basic', { type: PrimitiveType }>
  | Node<'typeof', { operand: Expression }>
  | Node<'inferred'>;

export interface Enumerator {
  readonly name: Name;
  readonly value: Expression | null;
}

export interface Parameter {
  readonly name: Name | null;
  readonly type: Type;
}

export type UnaryOperator = 'plus' | 'negate' | 'not' | 'bitNot' | 'dereference' | 'addressOf';

export type Call = Node<'call', { callee: Expression; arguments: readonly Expression[] }>;
export type Unary = Node<'unary', { operator: UnaryOperator; operand: Expression }>;
/** In C, its characters are bytes. */
export type StringLiteral = Node<'string', { text: string }>;
export type Quantifier = Node<
  'forall' | 'exists',
  { names: readonly Name[]; type: Type; range: Expression | null; body: Expression }
>;

/** `x++` is `x += 1`, marked postfix. */
export type Assignment = Node<
  'assignment',
  { operator: ArithmeticOperator | null; target: Expression; value: Expression; postfix: boolean }
>;

export type Expression =
  | Name
  | Node<'number', { type: 'int' | 'real' | 'char'; value: Numeric }>
  | StringLiteral
  | Unary
  | Node<'binary', { operator: BinaryExpression['kind']; left: Expression; right: Expression }>
  | Node<'conditional', { condition: Expression; then: Expression; else: Expression }>
  | Assignment
  | Node<'comma', { operands: readonly Expression[] }>
  | Node<'subscript', { array: Expression; index: Expression }>
  | Node<'field', { record: Expression; name: Name; arrow: boolean }>
  | Call
  | Node<'cast', { type: Type; operand: Initializer }>
  | Node<'sizeof', { operand: Expression }>
  | Quantifier
  // Only in C.
  | Node<'constant', { type: PrimitiveType; value: Numeric }>
  | Node<'statements', { body: Block }>
  | Node<'generic', { subject: Expression; associations: readonly { type: Type | null; value: Expression }[] }>
  // Only as operands of `sizeof` and of built-in functions.
  | Node<'type', { type: Type }>
  | Node<'any', { target: Expression }>;

/** `.field`, `[index]` or `[index ... last]`, and the one that follows it in `.a.b = 1`. */
export type Designator = Readonly<
  ({ field: Name } | { index: Expression; last?: Expression }) & { inner?: Designator }
>;

export interface InitializerItem {
  readonly designator: Designator | null;
  readonly value: Initializer;
}

export type InitializerList = Node<'list', { items: readonly InitializerItem[] }>;
export type Initializer = Expression | InitializerList;

export interface Declarator {
  readonly name: Name;
  readonly type: Type;
  /** For an input, its assumption. */
  readonly initializer: Initializer | null;
  /** For a bit-field. */
  readonly width?: Expression;
  readonly layouts?: readonly Layout[];
  readonly span: Span;
}

export type Storage = 'typedef' | 'static' | 'shared' | 'input' | 'output' | 'extern' | 'thread';

/** Each declarator's type is built around the one `base` node. */
export type Declaration = Node<
  'declaration',
  { storage: Storage | null; base: Type; declarators: readonly Declarator[] }
>;

export type Block = Node<'block', { body: readonly Statement[] }>;
export type Loop = Node<
  'while' | 'do' | 'for',
  { start: Statement | null; condition: Expression | null; step: Expression | null; body: Statement }
>;
export type Switch = Node<'switch', { subject: Expression; body: Block }>;
export type KeywordStatement = Node<'assert' | 'assume' | 'spawn' | 'join', { operand: Expression }>;
export type Select = Node<
  'select',
  { branches: readonly { guard: Expression; body: Statement }[]; else: Statement | null }
>;

export type StaticAssertion = Node<'staticAssertion', { condition: Expression; message: string }>;

export type Statement =
  | Block
  | Declaration
  | Node<'expression', { expression: Expression }>
  | Node<'if', { condition: Expression; then: Statement; else: Statement | null }>
  | Loop
  | Switch
  | Node<'case', { value: Expression | null }>
  | Node<'break' | 'continue'>
  | Node<'return', { value: Expression | null }>
  | KeywordStatement
  | Node<'await', { condition: Expression }>
  | Node<'atomic', { body: Block }>
  | Select
  | Node<'label', { name: Name; body: Statement }>
  | Node<'goto', { name: Name }>
  | StaticAssertion;

export type FunctionDefinition = Node<'function', { name: Name; base: Type; type: FunctionType; body: Block }>;
export type ProcessDefinition = Node<
  'process',
  { name: Name; thread: boolean; daemon: boolean; id: Name | null; size: Expression | null; body: Block }
>;
export type Property = Node<'invariant' | 'finally' | 'reachable', { condition: Expression }>;
export type Directive = Node<'directive', { text: string }>;

export type Item = Declaration | FunctionDefinition | ProcessDefinition | Property | Directive | StaticAssertion;

export interface Program {
  readonly items: readonly Item[];
  readonly mentionsPid: boolean;
}
