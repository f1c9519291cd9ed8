// Writes all that is generated: dist/, action.yml and docs/settings.md. Given a folder, it only bundles, into that.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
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
const messagesOnly = {
  name: 'messages-only',
  setup: (bundler) =>
    bundler.onLoad({ filter: /@anthropic-ai\/sdk\/(client|resources\/beta\/beta)\.mjs$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(OTHER_ENDPOINTS, ''),
    })),
};

// Gray-matter only splits a file here, so its own YAML parser is never called.
const noSecondYaml = {
  name: 'no-second-yaml',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\/js-yaml\/index\.js$/ }, () => ({
      contents: "exports.safeLoad = exports.safeDump = () => { throw new Error('js-yaml is not bundled.'); };",
    })),
};

rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: ['src/action.ts', 'src/cli.ts', 'src/index.ts'],
  outdir,
  bundle: true,
  splitting: true,
  minify: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  chunkNames: 'chunks/[name]-[hash]',
  loader: { '.md': 'text' },
  plugins: [rawText, messagesOnly, noSecondYaml],
  // The CommonJS packages in the bundle call `require`.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
});
writeFileSync(`${outdir}/package.json`, '{ "type": "module" }\n');

if (!trialFolder) {
  writeDeclarations(`${outdir}/types`);
  await writeReference();
}
