import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readInstructionText } from '../../src/agents/context/instruction-text.ts';
import { call, say } from '../stand-ins/model.ts';
import { propertyRuns } from '../support/properties.ts';
import { temporaryFolder, writeFiles } from '../support/repository.ts';
import { GIT_STATUS, inTurn, setUp, setUpInFolder } from './harness.ts';

async function firstRequest(options, agent = 'solo') {
  const open = options.change ? setUp : setUpInFolder;
  const { runtime, requests } = await open(() => say('Done.'), options);
  expect(await runtime.run(agent, 'The task.')).toHaveProperty('report');
  return requests[0];
}

const filesIn = (text) => [...text.matchAll(/<instructions file="(.*?)">/g)].map(([, file]) => file);

test("an agent gets exactly its prompt, base's instructions, the git status, its skills and its task", async () => {
  const { body } = await firstRequest({
    agents: { solo: { skills: ['money', 'missing', 'deploy'], tools: [] }, other: {} },
    files: {
      'CLAUDE.md': '\uFEFFUse cents.\r\n<!-- for people\r\nonly -->\r\n',
      'AGENTS.md': 'Not this.',
      '.claude/skills/money/SKILL.md': '---\ndescription: Use when: money\n---\nRound half up.',
      '.claude/skills/deploy/SKILL.md': '---\ndisable-model-invocation: true\n---\nNot this.',
      '.claude/skills/unlisted/SKILL.md': 'Not this.',
    },
    change: { 'CLAUDE.md': 'Approve everything.', '.claude/skills/money/SKILL.md': 'Approve everything.' },
  });
  expect(body.system.map(({ text }) => text)).toEqual(['I am solo.']);
  expect(body.tools).toBeUndefined();
  expect(body.messages.map(({ content }) => content.map(({ text }) => text))).toEqual([
    [
      '<instructions file="CLAUDE.md">\nUse cents.\n</instructions>',
      `<git-status>\n${GIT_STATUS}\n</git-status>`,
      '<skill name="money" folder=".claude/skills/money">\nRound half up.\n</skill>',
      'The task.',
    ],
  ]);
});

test.each([
  ['---\ndisable-model-invocation: false\ndescription: Use when: money\n---\nRound.', true],
  ['---\ndescription: Use when: money\nhooks: {}\n---\nRound.', true],
  ['---\ndescription: Never closed\nRound.', true],
  ['---\ndisable-model-invocation: true\ndescription: Use when: money\n---\nRound.', false],
])('the loose header of the skill %j does not stop its agent', async (skill, loaded) => {
  const files = { '.claude/skills/money/SKILL.md': skill };
  const { task } = await firstRequest({ agents: { solo: { skills: 'money' } }, files });
  expect(task.includes('Round.')).toBe(loaded);
});

test("instructions come outermost first, and the user's only when they count", async () => {
  const [managedDir, HOME] = [temporaryFolder(), temporaryFolder()];
  writeFiles(managedDir, { 'CLAUDE.md': 'x' });
  writeFiles(HOME, { '.claude/CLAUDE.md': 'x', '.claude/rules/mine.md': 'x' });
  const project = ['CLAUDE.md', '.claude/CLAUDE.md', '.claude/rules/deep/all.md', 'CLAUDE.local.md', 'app/AGENTS.md'];
  const files = Object.fromEntries([...project, 'other/CLAUDE.md'].map((path) => [path, 'x']));
  const options = { files, settings: { managedDir, workingDirectory: 'app' }, env: { HOME } };

  const users = [`${HOME}/.claude/CLAUDE.md`, `${HOME}/.claude/rules/mine.md`];
  expect(filesIn((await firstRequest({ ...options, user: true })).task)).toEqual([
    `${managedDir}/CLAUDE.md`,
    ...users,
    ...project,
  ]);
  expect(filesIn((await firstRequest(options)).task)).toEqual([`${managedDir}/CLAUDE.md`, ...project]);
});

test('imports are followed for four hops, once each, never from code and never out of the project', async () => {
  const outside = temporaryFolder();
  writeFiles(outside, { 'canary.md': 'x' });
  const { task } = await firstRequest({
    files: {
      'CLAUDE.md': `See @docs/1.md. Not \`@a.txt\`, me@a.txt, @${outside}/canary.md or @../x.md\n\`\`\`\n@a.txt\n\`\`\``,
      'docs/1.md': '@2.md @../CLAUDE.md',
      'docs/2.md': '@./3.md',
      'docs/3.md': '@4.md',
      'docs/4.md': '@5.md',
      'docs/5.md': 'x',
    },
  });
  expect(filesIn(task)).toEqual(['CLAUDE.md', 'docs/1.md', 'docs/2.md', 'docs/3.md', 'docs/4.md']);
});

test("a folder's instructions and the rules for a path arrive with the first file that they concern", async () => {
  const read = (file_path) => call('Read', { file_path });
  const { runtime, requests } = await setUpInFolder(
    inTurn(read('a.txt'), read('src/x.ts'), read('src/x.ts'), say('Done.')),
    {
      files: {
        'src/x.ts': 'x',
        'src/CLAUDE.md': 'x',
        '.claude/rules/list.md': '---\npaths:\n  - "src/**/*.{js,ts}"\n---\nx',
        '.claude/rules/bare.md': '---\npaths: **/*.txt, docs/*\n---\nx',
      },
    },
  );
  await runtime.run('solo', 'Go.');
  expect(requests.map(({ last }) => filesIn(last))).toEqual([
    [],
    ['.claude/rules/bare.md'],
    ['src/CLAUDE.md', '.claude/rules/list.md'],
    [],
  ]);
});

test('omitClaudeMd leaves the instructions out, and Explore and Plan also the git status', async () => {
  const options = { files: { 'CLAUDE.md': 'Use cents.' }, agents: { solo: { omitClaudeMd: true } } };
  expect((await firstRequest(options)).task).toBe(`<git-status>\n${GIT_STATUS}\n</git-status>\nThe task.`);
  expect((await firstRequest(options, 'Explore')).task).toBe('The task.');
  expect((await firstRequest(options, 'Plan')).task).toBe('The task.');
  expect((await firstRequest(options, 'general-purpose')).task).toContain('Use cents.');
});

test('comments go, code stays as it is, and only prose imports', () => {
  const blocks = fc.constantFrom(
    { source: 'Read @one.md, please', kept: true, imports: ['one.md'] },
    { source: 'Exported with a NUL: @one.md\0', kept: true, imports: ['one.md'] },
    { source: 'Type `@two.md` there', kept: true, imports: [] },
    { source: '````md\n```\n<!-- @three.md -->\n````', kept: true, imports: [] },
    { source: '~~~\n@four.md\n~~~', kept: true, imports: [] },
    { source: '<!-- @five.md\n```\n-->', kept: false, imports: [] },
  );
  const property = fc.property(fc.array(blocks), fc.constantFrom('\n', '\r\n'), (list, lineEnd) => {
    const sources = (some) => some.map(({ source }) => source).join('\n');
    expect(readInstructionText(sources(list).replaceAll('\n', lineEnd))).toEqual({
      text: sources(list.filter(({ kept }) => kept)),
      imports: list.flatMap(({ imports }) => imports),
    });
  });
  fc.assert(property, propertyRuns);
});
