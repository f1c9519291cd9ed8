import type { Language, Node, Parser } from '@vscode/tree-sitter-wasm';
import { readWasm, type WasmFile } from './wasm.ts';

export type { Node as SyntaxNode };

export type Grammar = Exclude<WasmFile, 'runtime'>;

let runtime: Promise<{ parser: Parser; load(grammar: Grammar): Promise<Language> }> | undefined;
const grammars = new Map<Grammar, Promise<Language>>();

/** The nodes live only while `read` runs, so it must return plain data. Their indexes are those of the string. */
export async function withSyntaxTree<Value>(
  grammar: Grammar,
  text: string,
  read: (root: Node) => Value,
): Promise<Value> {
  runtime ??= startRuntime();
  const { parser, load } = await runtime;
  if (!grammars.has(grammar)) grammars.set(grammar, load(grammar));
  const tree = parser.setLanguage((await grammars.get(grammar)) ?? null).parse(text);
  if (!tree) throw new Error(`The grammar of ${grammar} did not load.`);
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}

async function startRuntime(): NonNullable<typeof runtime> {
  const [{ default: treeSitter }, wasmBinary] = await Promise.all([
    import('@vscode/tree-sitter-wasm'),
    readWasm('runtime'),
  ]);
  const options = { wasmBinary, locateFile: (name: string) => name };
  await treeSitter.Parser.init(options);
  return {
    parser: new treeSitter.Parser(),
    load: async (grammar) => treeSitter.Language.load(await readWasm(grammar)),
  };
}
