import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Secrets } from '../../src/core/secrets.ts';
import { allowPublicValues } from '../../src/git/public-values.ts';
import { Repository } from '../../src/git/repository.ts';
import { oneCommit } from '../../src/git/revisions.ts';
import { propertyRuns } from '../support/properties.ts';
import { makeRepository, temporaryFolder } from '../support/repository.ts';

const SECRET = 'Zq7"<k9&Xw2-Lm4_Rt8+Yb3/Nc6.Vd1';

test('a secret that was cut short at either end is masked as far as it goes', () => {
  const secrets = new Secrets({ TOKEN: SECRET });
  for (let kept = 12; kept <= SECRET.length; kept++) {
    expect(secrets.redact(`got ${SECRET.slice(0, kept)}… and …${SECRET.slice(-kept)}!`)).toBe('got ***… and …***!');
  }
  expect(secrets.redact(`[3 chars]${SECRET.slice(3, -3)}[3 chars]`)).toBe('[3 chars]***[3 chars]');
});

test('a secret is found however it was escaped, and however often', () => {
  const secret = `${SECRET}\\ #'\tx`;
  const inJson = (text) => JSON.stringify(text).slice(1, -1);
  const inTap = (text) => text.replace(/[\\#]/g, '\\$&');
  const inXml = secret.replace('&', '&amp;').replace('<', '&lt;').replace('"', '&quot;');
  const spellings = [inJson(inJson(secret)), inTap(inJson(secret)), secret.replace(/\W/g, '\\$&'), inXml];
  expect(new Secrets({ TOKEN: secret }).redact(spellings.join(' \\ '))).toBe('*** \\ *** \\ *** \\ ***');
});

test('colours cannot hide a secret, and stay where there is none', () => {
  const secrets = new Secrets({ TOKEN: SECRET });
  expect(secrets.redact(SECRET.replace(/.{5}/g, '\x1b[7m$&\x1b[27m'))).toBe('***');
  expect(secrets.redact('\x1b[31mred')).toBe('\x1b[31mred');
});

test('two secrets that overlap are both masked', () => {
  const secrets = new Secrets({ A_TOKEN: 'First-secret-1234', B_TOKEN: '1234-Second' });
  expect(secrets.redact('<First-secret-1234-Second>')).toBe('<***>');
});

test("what base's tracked files hold is no secret, unless it is Refuter's own key", async () => {
  const url = 'postgres://user:Hunter2Hunter2@db.internal/app';
  const made = makeRepository({ 'a.js': 'listen("127.0.0.1"); // postgres://user@host, sk-ant-committed' });
  made.write({ 'untracked.txt': SECRET });
  const repository = await Repository.open(made.root, temporaryFolder(), process.env);
  const secrets = new Secrets({ ANTHROPIC_API_KEY: 'sk-ant-committed' }, { anthropicApiKey: 'sk-ant-committed' });
  for (const value of ['127.0.0.1', url, SECRET, `${made.root}/fixtures/big`]) secrets.addVariable(value);
  await allowPublicValues(secrets, repository, await oneCommit()(repository));

  const shown = `127.0.0.1 postgres://user@host ${made.root}/a.js`;
  expect(secrets.redact(shown)).toBe(shown);
  expect(secrets.redact(`${url} ${url.slice(0, 26)} ${SECRET} sk-ant-committed`)).toBe('*** *** *** ***');
});

test('in a filtered clone, the files that are there are searched', async () => {
  const origin = makeRepository({ 'a.js': 'old', 'b.js': '127.0.0.1' });
  const head = origin.commit({ 'a.js': 'new' });
  origin.git('config', 'uploadpack.allowFilter', 'true');
  const clone = temporaryFolder();
  origin.git('clone', '--filter=blob:none', `file://${origin.root}`, clone);
  const secrets = new Secrets({ HOST_KEY: '127.0.0.1' });
  await allowPublicValues(secrets, await Repository.open(clone, temporaryFolder(), process.env), {
    base: origin.base,
    head,
  });
  expect(secrets.redact('127.0.0.1')).toBe('127.0.0.1');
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

test.each([
  ['safe.directory', '/home/runner/work', 'safe.directory /home/runner/work'],
  ['http.extraheader', 'AUTHORIZATION: basic RHVtbXlUb2tlbg==', 'http.extraheader AUTHORIZATION: basic ***'],
  [
    'url.https://x-access-token:Dummy-1234@git.test/.insteadOf',
    'git@git.test:',
    'url.https://x-access-token:***@git.test/.insteadOf git@git.test:',
  ],
  ['remote.origin.url', 'https://Dummy-1234@git.test/a', 'remote.origin.url https://***@git.test/a'],
  ['credential.helper', '!echo password=Dummy-1234; true', 'credential.helper !echo password=***; true'],
])("of git's option %s, only a credential is masked", (option, value, shown) => {
  const secrets = new Secrets({ GIT_CONFIG_KEY_0: option, GIT_CONFIG_VALUE_0: value });
  expect(secrets.redact(`${option} ${value}`)).toBe(shown);
});
