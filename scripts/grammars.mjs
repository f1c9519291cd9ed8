import { readFileSync } from 'node:fs';
import { deflateSync } from 'fflate';

const FILES = JSON.parse(readFileSync(new URL('../src/ecosystems/syntax/wasm-files.json', import.meta.url), 'utf8'));

const READ_WASM = `import { inflateRawSync } from 'node:zlib';
const files = { ${Object.entries(FILES).map(([name, path]) => `'${name}': () => import('${path}')`)} };
export const readWasm = async (name) => inflateRawSync(Buffer.from((await files[name]()).default, 'base64'));`;

/**
 * An esbuild plugin that gives each of tree-sitter's files a compressed chunk, which is loaded on first use.
 * Node's own zlib would compress differently from one release to the next.
 */
export const grammars = {
  name: 'grammars',
  setup(bundler) {
    bundler.onLoad({ filter: /\/syntax\/wasm\.ts$/ }, () => ({ contents: READ_WASM }));
    bundler.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({
      contents: deflateSync(readFileSync(path)),
      loader: 'base64',
    }));
  },
};
