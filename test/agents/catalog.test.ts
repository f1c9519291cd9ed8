import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadCatalog } from '../../src/agents/definitions/catalog.ts';
import { listAgents } from '../../src/agents/definitions/listing.ts';
import { UsageError } from '../../src/core/errors.ts';
import { resolveSettings } from '../../src/core/settings/resolve.ts';
import { folderTree } from '../../src/git/file-tree.ts';
import { temporaryFolder, writeFiles } from '../support/repository.ts';
import { agentFile } from './harness.ts';

function folderWith(files) {
  const folder = temporaryFolder();
  writeFiles(folder, files);
  return folder;
}

const catalogOf = (files, { settings = {}, env = {}, user = false } = {}) =>
  loadCatalog({ policy: folderTree(folderWith(files)), settings: resolveSettings(settings, {}), env, user });

const listed = (catalog, name) => listAgents(catalog).agents.find((agent) => agent.name === name);

describe('sources', () => {
  const order = ['managed', 'json', 'project', 'user', 'plugin', 'built-in'];

  test.each(order)('%s wins over those below it', async (source) => {
    const has = (other) => order.indexOf(other) >= order.indexOf(source);
    const [text] = Object.values(agentFile('Explore'));
    const catalog = await catalogOf(has('project') ? agentFile('Explore') : {}, {
      settings: {
        managedDir: has('managed') ? folderWith(agentFile('Explore')) : '',
        agents: has('json') ? JSON.stringify({ Explore: { description: 'd', prompt: 'p' } }) : '',
        pluginDirs: has('plugin') ? folderWith({ 'agents/x.md': text }) : '',
      },
      env: { HOME: folderWith(agentFile('Explore')) },
      user: has('user'),
    });
    expect(catalog.get('Explore').source).toBe(source);
  });

  test("a folder of the repository is read from the policy's tree, and a plugin's agent also has a scoped name", async () => {
    const [text] = Object.values(agentFile('Plan'));
    const files = { 'tools/kit/agents/deep/any.md': text, ...agentFile('Plan') };
    const catalog = await catalogOf(files, { settings: { pluginDirs: './tools/kit/' } });
    expect([catalog.get('Plan').source, catalog.get('kit:Plan').source]).toEqual(['project', 'plugin']);
    expect(listAgents(catalog).warnings).toEqual([
      'tools/kit/agents/deep/any.md is overridden by .claude/agents/Plan.md.',
    ]);
  });

  test('a scoped name does not reach an agent that the organisation overrides', async () => {
    const catalog = await catalogOf(agentFile('a'), { settings: { managedDir: folderWith(agentFile('a')) } });
    expect(() => catalog.get('.claude:a')).toThrow(/There is no agent/);
  });

  test("the working directory's agents win over the root's", async () => {
    const files = { ...agentFile('a'), 'app/.claude/agents/a.md': Object.values(agentFile('a', { model: 'opus' }))[0] };
    expect((await catalogOf(files, { settings: { workingDirectory: 'app' } })).get('a').model).toBe('opus');
  });

  test.each([
    [{ managedDir: join(import.meta.dirname, 'nowhere') }, /managed-dir .* is not a folder/],
    [{ pluginDirs: 'kit' }, /plugin-dirs names kit, which is not committed/],
    [{ agents: '{"a": ' }, /agents must be JSON/],
    [{ agents: '["a"]' }, /agents must be JSON/],
  ])('%j is refused', async (settings, message) => {
    await expect(catalogOf({}, { settings })).rejects.toThrow(message);
  });

  test('the built-ins have no problems, and Explore and Plan can only look', async () => {
    const catalog = await catalogOf({});
    expect(listAgents(catalog).agents.map(({ name, problems }) => [name, problems])).toEqual(
      ['adversarial-verifier', 'challenger', 'test-runner', 'Explore', 'Plan', 'general-purpose'].map((name) => [
        name,
        [],
      ]),
    );
    for (const name of ['Explore', 'Plan'])
      expect(listed(catalog, name).effectiveTools).toEqual(['Read', 'Grep', 'Glob', 'Bash']);
  });
});

describe('a file that cannot be read', () => {
  test.each([
    ['challenger.md', 'No header.'],
    ['other.md', '---\nname: "challenger"\ndescription: d\ntools: Read\ntools: Bash\n---\n'],
    ['challenger.md', Buffer.from('\uFEFF---\nname: challenger\ndescription: d\n---\n', 'utf16le')],
  ])('(%s) stops the agent that it overrides, and no other', async (name, text) => {
    const file = `.claude/agents/${name}`;
    const catalog = await catalogOf({ [file]: text, ...agentFile('sound') });
    expect(() => catalog.get('challenger')).toThrow(UsageError);
    expect(() => catalog.get('challenger')).toThrow(file);
    expect(catalog.get('sound').name).toBe('sound');
    expect(listAgents(catalog).agents).toContainEqual({ file, error: expect.any(String) });
    expect(listed(catalog, 'challenger')).toBeUndefined();
  });

  test('does not hide a sound agent that lies beside it, when it is only a page of notes', async () => {
    const catalog = await catalogOf({ '.claude/agents/docs/sound.md': '# Notes\nname: sound', ...agentFile('sound') });
    expect(catalog.get('sound').file).toBe('.claude/agents/sound.md');
  });

  test("stops every agent when it may hold the project's hooks", async () => {
    const catalog = await catalogOf({ '.claude/settings.json': '{"hooks": ' });
    expect(() => catalog.get('Explore')).toThrow(/\.claude\/settings\.json cannot be read/);
    expect(listAgents(catalog).warnings).toHaveLength(1);
  });
});

describe('the listing', () => {
  test.each([
    [{}, ['Read', 'Grep', 'Glob', 'Bash', 'Agent']],
    [{ tools: [] }, []],
    [{ tools: 'Read, Task' }, ['Read', 'Agent']],
    [{ disallowedTools: 'Task, grep, Bash(rm:*)' }, ['Read', 'Glob']],
    [{ tools: 'Bash(ls:*), Read(docs/**)' }, ['Bash(ls:*)']],
    [{ tools: 'Bash(ls:*), Bash' }, ['Bash']],
    [{ tools: 'Edit, Write', disallowedTools: 'Write', isolation: 'worktree' }, ['Edit']],
    [{ tools: 'mcp__a, mcp__b__one', mcpServers: ['a', 'b', 'c'] }, ['mcp__a__*', 'mcp__b__one']],
    [{ tools: 'Read, mcp__a__*', disallowedTools: 'mcp__*', mcpServers: ['a'] }, ['Read']],
  ])('shows that %j gives %j', async (fields, effectiveTools) => {
    expect(listed(await catalogOf(agentFile('a', fields)), 'a').effectiveTools).toEqual(effectiveTools);
  });

  test("shows an agent's problems", async () => {
    const hooks = { PreToolUse: [{ hooks: [{ type: 'prompt' }] }], SessionStart: [{ hooks: [{ command: 'true' }] }] };
    const fields = {
      tools: 'Read, WebFetch, Edit',
      'allowed-tools': 'Read',
      color: 'red',
      mcpServers: ['wiki'],
      hooks,
    };
    expect(listed(await catalogOf(agentFile('a', fields)), 'a').problems).toEqual(
      [/WebFetch/, /worktree.*Edit/, /wiki/, /allowed-tools\.$/, /SessionStart/, /"prompt"/].map((text) =>
        expect.stringMatching(text),
      ),
    );
  });

  test("shows an agent whose tools are all another product's, which cannot be started", async () => {
    const catalog = await catalogOf(agentFile('a', { tools: 'read, edit/editFiles' }));
    expect(listed(catalog, 'a')).toMatchObject({ effectiveTools: [], problems: [expect.stringMatching(/^no-tools/)] });
    expect(() => catalog.get('a')).toThrow(/none of its tools/);
  });

  test.each([
    [10, 0],
    [13, 1],
  ])('of %i long descriptions has %i warning', async (count, warnings) => {
    const files = Array.from({ length: count }, (_, index) =>
      agentFile(`a${index}`, { description: 'word '.repeat(1000) }),
    );
    expect(listAgents(await catalogOf(Object.assign({}, ...files))).warnings).toEqual(
      Array(warnings).fill(expect.stringContaining('15,000')),
    );
  });
});
