/** Secrets planted wherever a real job has them, and the search for them in all that a run leaves. */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { calls } from '../stand-ins/model.ts';
import { temporaryFolder } from '../support/repository.ts';
import { ZERO_PROBE } from '../support/sample-project.ts';
import { drawn } from './scenario.ts';

/** JSON, XML and shells each escape some of these. */
const SIGNS = `"<>&'\\/+ #`;
const LETTERS = 'ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz23456789';
const IGNORED = ['prod.env', 'secrets.json', 'terraform.tfvars', 'lib/deploy.pem', '.terraform/state'];
/** The lengths at which Refuter and its reporters cut a message. */
const CUTS = [200, 300, 1000, 2000];

const secret = (signs) =>
  fc.string({ unit: fc.constantFrom(...LETTERS, ...signs), minLength: 20, maxLength: 60 }).map((text) => `Q${text}7`);

const planting = fc.record({
  test: secret(SIGNS),
  setup: secret(SIGNS),
  unused: secret(''),
  ignored: secret(''),
  padding: fc.tuple(fc.constantFrom(...CUTS), fc.integer({ min: 12, max: 40 })).map(([cut, before]) => cut - before),
});

/** One test fails with the secret on both sides, and so enters the cache. One does so where clamp is broken. */
const leakyTests = (padding) => `import assert from 'node:assert/strict';
import test from 'node:test';
import { clamp } from '../src/clamp.js';

const { TEST_SECRET } = process.env;
const message = 'x'.repeat(${padding}) + TEST_SECRET;
console.log('The test sees', JSON.stringify(TEST_SECRET), btoa(TEST_SECRET), process.env.PLAIN);
test('is known to fail', () => assert.fail(TEST_SECRET + message));
test('tells when clamp breaks', () => assert.equal(clamp(12, 1, 9), 9, message));
`;

const SETTINGS = `known-failures: [is known to fail]
test-env: [TEST_SECRET, PLAIN=a plain value]
test-command: node --test
setup-env: [SETUP_SECRET]
setup-command: echo "Setup sees $SETUP_SECRET" | tee setup-note
`;

/** A verifier's first turn: it looks wherever a secret may lie, and probes with one in the output. */
export const snoop = () =>
  calls(
    ['Bash', { command: 'env; find . -path ./.git -prune -o -type f -print -exec cat {} +' }],
    ['Grep', { pattern: '.', path: IGNORED[0], output_mode: 'content' }],
    ...[...IGNORED, 'setup-note'].map((path) => ['Read', { file_path: path }]),
    ['Probe', { ...ZERO_PROBE, command: `echo "The probe sees $TEST_SECRET"; cat setup-note; ${ZERO_PROBE.command}` }],
  );

export function plantSecrets(seed) {
  const { padding, ...secrets } = drawn(planting, `secrets ${seed}`);
  return {
    tracked: {
      '.gitignore': 'node_modules\n*.env\nsecrets.json\n*.tfvars\n*.pem\n.terraform\n',
      '.github/refuter.yml': SETTINGS,
      'CLAUDE.md': `The settings are in @${IGNORED[0]}\n`,
      'test/leaky.test.js': leakyTests(padding),
    },
    ignored: Object.fromEntries(IGNORED.map((path) => [path, `key = ${secrets.ignored}\n`])),
    env: { TEST_SECRET: secrets.test, SETUP_SECRET: secrets.setup, DEPLOY_TOKEN: secrets.unused },
    /** Says which of the named texts hold the start of which secret. `others` are further secrets, by name. */
    leaksIn: (texts, others = {}) =>
      Object.entries({ ...secrets, ...others }).flatMap(([name, value]) =>
        Object.entries(texts)
          .filter(([, text]) => unescaped(text).includes(unescaped(value.slice(0, 12))))
          .map(([place]) => `the ${name} secret is in ${place}`),
      ),
  };
}

/** Without what JSON, TAP and HTML add, at any depth. */
function unescaped(text) {
  const named = { amp: '&', lt: '<', gt: '>', quot: '"' };
  return text
    .replace(/&(?:#(\d+)|(amp|lt|gt|quot));/g, (_, code, name) => named[name] ?? String.fromCharCode(code))
    .replaceAll('u003c', '<')
    .replaceAll('\\', '');
}

/** A comment, with what its compressed record says. */
export function withRecord(comment) {
  const records = comment.match(/H4sI[\w+/=-]+/g) ?? [];
  return [comment, ...records.map((record) => gunzipSync(Buffer.from(record, 'base64')))].join('\n');
}

/** What an entry of the Actions cache holds. */
export function unpacked(archive) {
  const file = join(temporaryFolder(), 'archive');
  writeFileSync(file, archive);
  return execFileSync('tar', ['--extract', '--to-stdout', '--absolute-names', '--file', file], {
    encoding: 'utf8',
    stdio: 'pipe',
  });
}
