import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

/** The bundle has no node_modules, so scripts/grammars.mjs replaces this module there with one that holds the files. */
export function readWasm(name: string): Promise<Uint8Array> {
  return readFile(createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/${name}.wasm`));
}
