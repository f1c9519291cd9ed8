import { expect, test } from 'vitest';
import { named, only, outcomes } from '../suite/run/side-of.ts';
import { overNode } from './over.ts';

const HEADER = "const { expect, test } = require('@playwright/test');\n";
const FILES = {
  'server.js': "require('node:http').createServer((_, response) => response.end('<h1>Shop</h1>')).listen(3000);",
  'playwright.config.js': `module.exports = {
  retries: 1,
  workers: 1,
  webServer: { command: 'node server.js', port: 3000 },
  use: { launchOptions: { executablePath: '/usr/bin/chromium' } },
};`,
  'home.spec.js': `${HEADER}
test('has a heading', async ({ page }) => {
  await page.goto('/');
  await expect(page.locator('h1')).toHaveText('Shop');
});
test('fails once', () => expect(test.info().retry).toBe(1));
test.skip('later', () => {});`,
  'cart.spec.js': `${HEADER}
test.describe.serial('cart', { tag: '@slow' }, () => {
  test('adds (old)', () => expect(1).toBe(2));
  test('adds (old) items', async ({ request }) => expect(await request.get('/')).toBeOK());
});`,
};
const COMMAND = 'npx playwright test -x';

test('Playwright names, selects and skips its tests, beside its webServer', async () => {
  const run = await overNode(FILES, '@playwright/test');
  const whole = await run(COMMAND);
  expect(outcomes(whole)).toEqual([
    'failed cart > adds (old)',
    'passed fails once',
    'passed has a heading',
    'skipped later',
  ]);
  expect(whole).toMatchObject({ commandFailed: false, whyIncomplete: 'Playwright stopped before its last test' });
  expect(named(whole, 'fails once')).toMatchObject({ retried: true, file: 'home.spec.js' });
  const failure = named(whole, 'cart > adds (old)');
  expect(failure.message).toMatch(/Expected: 2\s+Received: 1/);

  const rest = await run(COMMAND, {
    skip: [failure],
    select: { tests: [named(whole, 'later')], files: ['cart.spec.js'] },
  });
  expect(outcomes(rest)).toEqual(['passed cart > adds (old) items', 'skipped later']);
  expect(rest.whyIncomplete).toBeUndefined();

  const edits = [{ path: 'server.js', content: 'process.exit(1);' }];
  expect(await run(COMMAND, { ...only(whole, 'later'), edits })).toMatchObject({
    commandFailed: true,
    whyIncomplete: expect.stringMatching(/outside any test.*webServer/),
  });
});
