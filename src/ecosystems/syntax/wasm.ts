import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import FILES from './wasm-files.json' with { type: 'json' };

/** Tree-sitter itself, or a grammar. */
export type WasmFile = keyof typeof FILES;

/** The bundle has no node_modules, so scripts/grammars.mjs replaces this module there with one that holds the files. */
export function readWasm(name: WasmFile): Promise<Uint8Array> {
  return readFile(createRequire(import.meta.url).resolve(FILES[name]));
}
