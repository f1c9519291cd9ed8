import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UsageError } from '../../src/settings/errors.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { nameOf, SETTING_KEYS } from '../../src/settings/schema.ts';
import { Secrets } from '../../src/settings/secrets.ts';
import { propertyRuns } from '../support/properties.ts';

const fromFile = (text) => resolveSettings({}, {}, text);

test('the defaults block on anything but a dispute', () => {
  expect(resolveSettings({}, {})).toMatchObject({
    ...{ model: 'sonnet', network: 'none', sandbox: 'bubblewrap', maxCost: 2, timeoutMinutes: 30 },
    ...{ failOn: 'inconclusive', tolerate: ['disputed'], workingDirectory: '', testEnv: [] },
  });
});

test('a given setting wins over the file, and an empty input does not', () => {
  const settings = resolveSettings({ maxCost: '5', model: '' }, {}, 'max-cost: 9\nmodel: opus');
  expect(settings).toMatchObject({ maxCost: 5, model: 'opus' });
});

test.each([
  ['tolerate: [budget, timeout]', { tolerate: ['budget', 'timeout'] }],
  ['tolerate: |\n  budget\n  timeout', { tolerate: ['budget', 'timeout'] }],
  ['tolerate: none', { tolerate: [] }],
  ['tolerate: []', { tolerate: [] }],
  ['test-reports: a/*.{xml,json}, b.tap', { testReports: ['a/*.{xml,json}', 'b.tap'] }],
  ['test-command: true', { testCommand: 'true' }],
  ['working-directory: ./app/', { workingDirectory: 'app' }],
  ['# Old Mac line ends\rmax-cost: 5\rmodel: opus', { maxCost: 5, model: 'opus' }],
  ['max-cost:\u00a05\n\u200btolerate:\n\u00a0\u00a0- budget', { maxCost: 5, tolerate: ['budget'] }],
  ['claim: Shows 👩\u200d🔬', { claim: 'Shows 👩\u200d🔬' }],
  ['# only a comment', { maxCost: 2 }],
])('the file may say %j', (text, expected) => expect(fromFile(text)).toMatchObject(expected));

test.each([
  ['anthropic-api-key: sk', /never read from/],
  ['base-url: http://127.0.0.1', /never read from/],
  ['max-costs: 1', /no setting "max-costs"/],
  ['max-cost: 1,5', /with a point for decimals/],
  ['working-directory: ../x', /inside the repository/],
  ['test-env: TOKEN=hunter2', /not "TOKEN=\.\.\."/],
  ['a: [', /not valid YAML/],
  ['- a', /"name: value" lines/],
  ['network: wide\nsandbox: loose', /network.*\n.*sandbox/],
])('the file may not say %j', (text, message) => expect(() => fromFile(text)).toThrow(message));

test('any file gives settings or a usage error', () => {
  const line = fc.tuple(fc.constantFrom(...SETTING_KEYS.map(nameOf), '__proto__'), fc.oneof(fc.string(), fc.json()));
  const file = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.array(line).map((lines) => lines.map((pair) => pair.join(': ')).join('\n')),
  );
  fc.assert(
    fc.property(file, (text) => {
      let outcome = null;
      try {
        outcome = fromFile(text);
      } catch (error) {
        expect(error).toBeInstanceOf(UsageError);
        return;
      }
      expect(outcome.maxCost).toBeGreaterThan(0);
      expect(outcome.baseUrl).toBeUndefined();
    }),
    propertyRuns,
  );
});

test('a secret cannot be decoded from redacted base64, wherever it starts in the encoded text', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[A-Z][\w/+-]{11,60}$/), fc.string(), fc.string(), (secret, before, after) => {
      const secrets = new Secrets({ SOME_TOKEN: secret });
      expect(secrets.redact(before + secret + after)).not.toContain(secret);
      const pieces = secrets.redact(btoa(before + secret + after)).split('***');
      expect(pieces.length).toBeGreaterThan(1);
      for (const piece of pieces) expect(Buffer.from(piece, 'base64').toString()).not.toContain(secret);
    }),
    propertyRuns,
  );
});

test('ordinary words and paths are not taken for secrets', () => {
  const secrets = new Secrets({ SECRET_MODE: 'production', TOKEN_FILE: '/run/token/file' });
  expect(secrets.redact('production /run/token/file')).toBe('production /run/token/file');
});
