import { entryOf, type Marks, NATIVE_OUTPUTS, nearestAbove, partsOf, siteAround, siteBefore } from '../syntax/marks.ts';
import type { SyntaxNode } from '../syntax/parse.ts';

const STATEMENT =
  /^(expression|return|if|for|while|do|switch|break|continue|goto|throw|co_return|co_yield)_statement$|^for_range_loop$/;
const LIST = /^(compound_statement|case_statement|preproc_(if|ifdef|else|elif|elifdef))$/;
const HEADER = /\.(h\w*|ipp|inl)$/;
const IN_MACRO = { why: 'No mark can stand inside a macro.' };
const IN_CONSTANT = { why: 'No mark can stand inside a constexpr function.' };
const AFTER_PRAGMA = { why: 'No mark can stand between a pragma and its loop.' };
/** A Makefile often does not know which sources include a header. */
const OUTDATE_SOURCES = `[[ -e CMakeLists.txt || -e meson.build ]] || git ls-files -z '*.c' '*.cc' '*.cpp' '*.cxx' | xargs -0r touch -c`;

/** C and C++, for GCC and Clang. */
export const cMarks: Marks = {
  grammars: [[/\.([ch](c|h|pp|xx)?|ipp|inl)$/, 'cpp']],
  blocks: ['compound_statement'],
  clauses: ['case_statement', 'else_clause', 'catch_clause', 'field_initializer_list'],
  siteOf(node, parent) {
    if (node.type === 'preproc_function_def') return IN_MACRO;
    const isDeclaration = node.type === 'declaration';
    if (isDeclaration ? !initializes(node, parent) : !isStatement(node, parent)) return null;
    const head = headOfFunctionAround(node);
    if (head === null) return null;
    if (/\bconst(expr|eval)\b|_CONSTEXPR/.test(head)) return IN_CONSTANT;
    const before = node.previousNamedSibling;
    if (before?.type === 'preproc_call' && /pragma\s+(omp|acc|unroll|\w+ (loop|unroll|ivdep))/.test(before.text))
      return AFTER_PRAGMA;
    // C89 allows no statement before a declaration.
    const name = `refuter_${node.startIndex}`;
    if (isDeclaration) return siteAround(node, (mark) => `int ${name} __attribute__((unused))=${mark};`);
    // What follows a call that has no semicolon is the body of a macro's loop.
    return siteBefore(node, LIST.test(parent.type) && !before?.lastChild?.isMissing);
  },
  call: (file, index) => `refuter_mark_${file.id}(${index},${entryOf(file, index)})`,
  // It includes no header, since the file's own macros may have to come first. A weak function may be defined many times.
  complete: (text, { id, count }) => `#ifndef REFUTER_MARKS_${id}
#define REFUTER_MARKS_${id}
int refuter_mkdir_${id}(const char *, unsigned) __asm__("mkdir") __attribute__((visibility("default")));
int *refuter_errno_${id}(void) __asm__("__errno_location") __attribute__((visibility("default")));
int refuter_mark_${id}(int, const char *) __attribute__((weak));
int refuter_mark_${id}(int refuter_index, const char *refuter_entry) {
  static int refuter_fired[${count}];
  if (!__atomic_load_n(&refuter_fired[refuter_index], __ATOMIC_RELAXED)) {
    int refuter_saved = *refuter_errno_${id}();
    refuter_mkdir_${id}(refuter_entry, 0700);
    *refuter_errno_${id}() = refuter_saved;
    __atomic_store_n(&refuter_fired[refuter_index], 1, __ATOMIC_RELAXED);
  }
  return 0;
}
#endif
#line 1
${text}`,
  outputs: NATIVE_OUTPUTS,
  checkers: ['clang-format', 'clang-tidy', 'cppcheck', 'cpplint'],
  prelude: (_, paths) => (paths.some((path) => HEADER.test(path)) ? OUTDATE_SOURCES : ''),
};

function isStatement(node: SyntaxNode, parent: SyntaxNode): boolean {
  // The grammar takes `FOR_EACH(item, list) { ... }` for a function.
  if (node.type === 'function_definition') return LIST.test(parent.type) && !node.childForFieldName('type');
  return STATEMENT.test(node.type) && node.text !== ';' && parent.type !== 'init_statement';
}

/** The grammar takes `Lock lock(mutex);` for the declaration of a function. */
function initializes(node: SyntaxNode, parent: SyntaxNode): boolean {
  const hasValue = partsOf(node).some(({ type }) => type === 'init_declarator' || type === 'function_declarator');
  return hasValue && LIST.test(parent.type) && !/^(static|extern|constexpr)\b/.test(node.text);
}

/** What precedes the body, or null outside any. With a macro before its name, a class looks like a function. */
function headOfFunctionAround(node: SyntaxNode): string | null {
  const block = nearestAbove(node, ['compound_statement']);
  if (!block?.parent) return null;
  if (block.parent.type !== 'function_definition') return headOfFunctionAround(block) ?? '';
  const head = block.parent.text.slice(0, block.startIndex - block.parent.startIndex);
  return head.includes('(') ? head : headOfFunctionAround(block);
}
