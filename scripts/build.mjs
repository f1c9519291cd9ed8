// Writes all that is generated: dist/, action.yml and docs/settings.md. Given a folder, it only bundles, into that.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build, transform } from 'esbuild';
import { writeDeclarations } from './declarations.mjs';
import { writeReference } from './reference.mjs';

const [, , trialFolder] = process.argv;
const outdir = trialFolder ?? 'dist';

// `import text from './file?raw'` gives the file's text, as it does in the tests.
const rawText = {
  name: 'raw-text',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.(css|c?js)$/ }, ({ path, suffix }) =>
      suffix === '?raw' ? { contents: readFileSync(path), loader: 'text' } : undefined,
    ),
};

// Over half of the SDK is endpoints that Refuter never calls, and every run would compile them. Once the clients no longer
// name them, they are shaken out. If these lines change shape in a later SDK, the bundle only grows.
const OTHER_ENDPOINTS =
  /^ +(this\.(?!messages )\w+ = new \w*API\.\w+\(this(\._client)?\)|(Anthropic|Beta)\.(\w+)(?<!Error) = \4);$/gm;
const BETA_MESSAGES = /new MessagesAPI\.Messages\(this\._client\)/;
const messagesOnly = {
  name: 'messages-only',
  setup: (bundler) =>
    bundler.onLoad({ filter: /@anthropic-ai\/sdk\/(client|resources\/beta\/beta)\.mjs$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(OTHER_ENDPOINTS, '').replace(BETA_MESSAGES, '{}'),
    })),
};

// Gray-matter only splits a file here, so its own YAML parser is never called. And Node has web streams of its own.
const neverCalled = {
  name: 'never-called',
  setup(bundler) {
    bundler.onLoad({ filter: /\/js-yaml\/index\.js$/ }, () => ({
      contents: "exports.safeLoad = exports.safeDump = () => { throw new Error('js-yaml is not bundled.'); };",
    }));
    bundler.onLoad({ filter: /\/web-streams-polyfill\// }, () => ({ contents: '' }));
  },
};

// The same parser as Node gets, but as ES modules, which bundle into less and load sooner.
const yamlAsModules = {
  name: 'yaml-as-modules',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^yaml$/ }, ({ importer }) =>
      importer.startsWith(resolve('src')) ? { path: resolve('node_modules/yaml/browser/index.js') } : undefined,
    ),
};

const { outputFiles } = await build({
  entryPoints: ['src/action.ts', 'src/cli.ts', 'src/index.ts'],
  outdir,
  write: false,
  bundle: true,
  splitting: true,
  minify: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  chunkNames: 'chunks/[name]-[hash]',
  loader: { '.md': 'text' },
  plugins: [rawText, messagesOnly, neverCalled, yamlAsModules],
});

// Esbuild splits only ES modules, but Node loads CommonJS faster, by a twentieth of a short run.
const AS_COMMONJS = {
  format: 'cjs',
  platform: 'node',
  minify: true,
  supported: { 'dynamic-import': false },
  tsconfigRaw: { compilerOptions: { alwaysStrict: true } },
  logOverride: { 'empty-import-meta': 'error' },
};
const OWN_URL = 'require("node:url").pathToFileURL(__filename).href';

rmSync(outdir, { recursive: true, force: true });
mkdirSync(`${outdir}/chunks`, { recursive: true });
for (const { path, text } of outputFiles) {
  const { code } = await transform(text.replaceAll('import.meta.url', OWN_URL), AS_COMMONJS);
  writeFileSync(path, code, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
}
writeFileSync(`${outdir}/package.json`, '{ "type": "commonjs" }\n');

if (!trialFolder) {
  writeDeclarations(`${outdir}/types`);
  await writeReference();
}
