import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { say, startModel } from '../stand-ins/model.ts';
import { modelEnvironment, refuterJson } from '../support/command-line.ts';
import { makeRepository, temporaryFolder, writeFiles } from '../support/repository.ts';

const LIST_LOADED = `process.on('exit', () => {
  const loaded = [...process.moduleLoadList, ...Object.keys(require.cache)];
  require('node:fs').writeFileSync(__dirname + '/loaded', loaded.join('\\n'));
});`;

test('a run does not load the code for artifacts, clouds and MCP', async () => {
  const model = await startModel(() => say('Done.'));
  onTestFinished(model.close);
  const folder = temporaryFolder();
  writeFiles(folder, { 'list.cjs': LIST_LOADED });
  const { status } = await refuterJson(['run', 'Explore', 'Look.'], {
    cwd: makeRepository({ 'a.txt': 'a' }).root,
    env: { ...modelEnvironment(model), NODE_OPTIONS: `--require ${join(folder, 'list.cjs')}` },
  });
  const loaded = readFileSync(join(folder, 'loaded'), 'utf8');
  expect(status).toBe(0);
  expect(loaded).toMatch(/chunks\/run-agent-/);
  expect(loaded).not.toMatch(/chunks\/(artifact|servers|\w+-sdk)-/);
});
