// What the bundle changes in its dependencies, all of it to start sooner. Where a pattern no longer matches a later
// version, the bundle is only slower.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

// `import text from './file?raw'` gives the file's text, as it does in the tests.
const rawText = {
  name: 'raw-text',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.(css|c?js)$/ }, ({ path, suffix }) =>
      suffix === '?raw' ? { contents: readFileSync(path), loader: 'text' } : undefined,
    ),
};

// Over half of the SDK is endpoints that Refuter never calls, and every run would compile them. Once the clients no longer
// name them, they are shaken out.
const CLIENTS = /\/sdk\/(client|resources\/beta\/beta)\.mjs$/;
const OTHER_ENDPOINTS =
  /^ +(this\.(?!messages )\w+ = new \w*API\.\w+\(this(\._client)?\)|(Anthropic|Beta)\.(\w+)(?<!Error) = \4);$/gm;
const BETA_MESSAGES = /new MessagesAPI\.Messages\(this\._client\)/;
const messagesOnly = (source) => source.replace(OTHER_ENDPOINTS, '').replace(BETA_MESSAGES, '{}');

// Naming one of Node's web classes loads it. Every body that Refuter sends is JSON.
const OTHER_BODIES =
  /body instanceof FormData|globalThis\.ReadableStream &&\s+\S*body instanceof globalThis\.ReadableStream/g;
const OWN_HEADERS = `import { LightHeaders as Headers } from ${JSON.stringify(resolve('src/subagent/model/headers.ts'))};`;

const lightSdks = {
  name: 'light-sdks',
  setup: (bundler) =>
    bundler.onLoad({ filter: /@anthropic-ai\/.+\.mjs$/ }, ({ path }) => {
      const source = readFileSync(path, 'utf8');
      const contents = CLIENTS.test(path) ? messagesOnly(source).replace(OTHER_BODIES, 'false') : source;
      return { contents: /(new|instanceof) Headers\b/.test(source) ? OWN_HEADERS + contents : contents };
    }),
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

export const PLUGINS = [rawText, lightSdks, neverCalled, yamlAsModules];
