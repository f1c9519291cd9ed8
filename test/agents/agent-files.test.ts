import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { parseAgentFile } from '../../src/agents/definitions/definition.ts';
import { propertyRuns } from '../support/properties.ts';

const FIXTURES = join(import.meta.dirname, '../../../shared/fixtures/agent-files');
const parse = (header, body = 'Body.') => parseAgentFile(`---\nname: a\n${header}\n---\n${body}`);
const withDescription = (header) => parse(`description: d\n${header}`);

test('the forms of public agent files', ({ skip }) => {
  skip(!existsSync(FIXTURES), 'the collection of public agent files is not beside this clone');
  const expected = JSON.parse(readFileSync(join(FIXTURES, 'expected.json'), 'utf8'));
  for (const [file, want] of Object.entries(expected)) {
    const read = () => parseAgentFile(readFileSync(join(FIXTURES, file), 'utf8'));
    if (want.error) {
      expect(read, file).toThrow(new RegExp(`^${want.error}:`));
      continue;
    }
    const { name, tools, disallowedTools, model, descriptionStartsWith: opening } = want;
    const agent = read();
    expect(agent, file).toMatchObject({ name, tools, disallowedTools, model });
    expect(agent.description.slice(0, opening.length), file).toBe(opening);
    expect(agent.description, file).toContain(want.descriptionContains ?? '');
    expect(
      agent.prompt.startsWith(want.promptStartsWith) && agent.prompt.endsWith(want.promptEndsWith ?? ''),
      file,
    ).toBe(true);
  }
});

test.each([
  ['description: >\n  Checks\n  locks.', { description: 'Checks locks.' }],
  ['description: |-\n  Checks\n  locks.', { description: 'Checks\nlocks.' }],
  ['description: Checks\n  locks.', { description: 'Checks locks.' }],
  ["description: 'It''s: quoted'", { description: "It's: quoted" }],
  ['description: [Beta] Checks locks.', { description: '[Beta] Checks locks.' }],
  ['description: *Always* use it', { description: '*Always* use it' }],
  ['description: 2026-01-31', { description: '2026-01-31' }],
  ['description: 检查锁 🔒', { description: '检查锁 🔒' }],
  ['# a comment\ndescription: d\n\nmodel: "opus" # dear', { model: 'opus' }],
  ['description: d\ncolor: #ff0000\nmodel: inherit', { model: 'inherit', tools: null }],
  ['description: d\ndisallowedTools: [Write, Edit]', { disallowedTools: ['Write', 'Edit'] }],
  ['description: d\nTools: Read\nversion: 2', { tools: null, unknownKeys: ['Tools', 'version'] }],
  [
    'description: d\neffort: High\nbackground: "yes"\nskills: a, b',
    { effort: 'high', background: true, skills: ['a', 'b'] },
  ],
])('%j is read as %j', (header, fields) => expect(parse(header)).toMatchObject(fields));

test.each(['', 'One.\n\n---\n\nTwo.', '```yaml\n---\ntools: Bash\n---\n```'])('the body %j stays whole', (body) => {
  expect(parse('description: d\ntools: Read', body)).toMatchObject({ prompt: body, tools: ['Read'] });
});

test.each([
  ['', /^no-frontmatter/],
  ['# Agents\n\nOur agents are listed here.', /^no-frontmatter/],
  ['---\ndescription: d\n---\nBody.', /^bad-field: name is missing/],
  ['---\nname: team:a\ndescription: d\n---\nBody.', /^bad-field: name: must have no colon/],
])('%j is no agent', (file, error) => expect(() => parseAgentFile(file)).toThrow(error));

test.each([
  ['tools: Read, Bash(git log --format=a,b:*)', ['Read', 'Bash(git log --format=a,b:*)']],
  ['tools: [Read, Agent(one, two)]', ['Read', 'Agent(one, two)']],
  ['tools: Bash(git log *) Read mcp__a__b', ['Bash(git log *)', 'Read', 'mcp__a__b']],
  ['tools: Bash(git log *) mcp__a__b', ['Bash(git log *)', 'mcp__a__b']],
  ['tools:\n- Read\n- Grep', ['Read', 'Grep']],
  ['tools:Read', ['Read']],
  ['\u200Btools:\u00A0Read\u00A0#\u00A0pasted', ['Read']],
  ['tools: Bash (ls:*)', ['Bash(ls:*)']],
  ['tools: Read, # for now', ['Read']],
  ['tools:', []],
  ['tools: ""', []],
  ['tools: ["*"]', null],
  ['tools: * # all', null],
  ['model:', null],
])('%j gives the tools %j', (header, tools) => {
  expect(withDescription(header).tools).toEqual(tools);
});

test('prose with colons and examples does not disturb the fields around it', () => {
  const agent = parse(
    'description: Use when: tests fail.\n\nuser: "Why?"\nassistant: "Looking."\nuser: "And?"\nmaxTurns: "7"\nversion: 2\n' +
      'hooks:\n  PreToolUse:\n    - hooks:\n        - command: ./guard\ntools: Read',
  );
  expect(agent).toMatchObject({ tools: ['Read'], maxTurns: 7, hooks: [{ event: 'PreToolUse', command: './guard' }] });
  expect(agent.description).toMatch(/^Use when: tests fail.*"And\?"$/s);
});

test('a stray quote does not swallow the tools', () => {
  expect(parse('description: "\ntools: Read\ncolor: \\"').tools).toEqual(['Read']);
});

test('a description keeps a number sign', () => {
  expect(parse('description: Mends bugs like #12 and #13.').description).toBe('Mends bugs like #12 and #13.');
});

test.each(
  [
    ['description: d\ntools: Read\ntools: Bash', /^duplicate-key: "tools"/],
    ['description: a: b\n  tools: Read', /^bad-yaml: "tools" must start its line/],
    ['description: some words\n  tools: Read', /^bad-yaml: "tools" must start its line/],
    ['description: a: b\n"disallowedTools": Bash', /^bad-yaml: "disallowedTools"/],
    ['description: d\nmodel: opus\n  tools: Read', /^bad-yaml: "model"/],
    ['description: d\ntools: [Read', /^bad-yaml: "tools"/],
    ['description: d\ntools: {read: true}', /^bad-field: tools/],
    ['description: d\ndisallowedTools: Bash(rm, Write', /^bad-field: .*parenthesis/],
    ['description: d\ndisallowedTools: 3', /^bad-field: disallowedTools/],
    ['description: d\nmaxTurns: many', /^bad-field: maxTurns/],
    ['description: d\nhooks: {PreToolUse: [{matcher: "(", hooks: []}]}', /^bad-field: hooks.*regular expression/],
    ['description: d\nhooks: {PreToolUse: [{command: ./guard}]}', /^bad-field: hooks/],
    ['tools: Read', /^bad-field: description is missing/],
    [`description: ${'long '.repeat(30_000)}`, /^too-large/],
  ].map(([header, error]) => ({ header, error })),
)('a doubtful header is refused: $error', ({ header, error }) => {
  expect(() => parse(header)).toThrow(error);
});

test('a header must be closed', () => {
  expect(() => parseAgentFile('---\nname: a\ndescription: d\nBody.')).toThrow(/^unclosed-frontmatter/);
});

test.each(['---js', '--- javascript', '\uFEFF---JS'])('a header that opens with %j is never run', (opener) => {
  const code = '{name: "a", description: (globalThis.headerRan = "yes")}';
  expect(() => parseAgentFile(`${opener}\n${code}\n---\nBody.`)).toThrow(/^no-frontmatter/);
  expect(globalThis.headerRan).toBeUndefined();
});

const toolLists = fc.subarray(['Read', 'Grep', 'Bash(git diff:*)', 'Agent(a, b)', 'mcp__wiki__*'], { minLength: 1 });

test('a file gives the same agent however it was saved', () => {
  const savings = [
    (text) => `\uFEFF${text}`,
    (text) => `\n\n${text}`,
    (text) => text.trimEnd(),
    (text) => text.replaceAll('\n', ' \n'),
    (text) => text.replaceAll('\n', '\r\n'),
  ];
  const descriptions = fc.stringMatching(/^[a-z][a-z:#'"@*[{ -]{0,40}[a-z]$/);
  const property = fc.property(
    descriptions,
    toolLists,
    fc.boolean(),
    fc.subarray(savings),
    (description, tools, isYaml, applied) => {
      const header = isYaml
        ? stringify({ description, tools })
        : `description: ${description}\ntools: ${tools.join(', ')}\n`;
      const saved = applied.reduce((text, save) => save(text), `---\nname: a\n${header}---\nBody.\n`);
      expect(parseAgentFile(saved)).toMatchObject({ name: 'a', description, tools, prompt: 'Body.' });
    },
  );
  fc.assert(property, propertyRuns);
});

test('no description makes a file allow more than its tools line', () => {
  const pieces = fc.constantFrom(
    '"',
    "'",
    ': ',
    '\n',
    '\n  ',
    '[',
    '{',
    '|',
    '>',
    '#',
    '&a ',
    '*a',
    '? ',
    '- ',
    'word',
    '...',
    '\\',
    '\t',
  );
  const noise = fc.array(pieces, { maxLength: 8 }).map((parts) => parts.join(''));
  const property = fc.property(noise, toolLists, noise, (description, tools, color) => {
    let agent = null;
    try {
      agent = parse(`description: ${description}\ntools: ${tools.join(', ')}\ncolor: ${color}`);
    } catch (error) {
      expect(error.message).toMatch(/^[a-z-]+: /);
      return;
    }
    expect(agent.tools).toEqual(tools);
  });
  fc.assert(property, propertyRuns);
});
