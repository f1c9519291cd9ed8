import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { parseAgentFile } from '../../src/subagent/definitions/definition.ts';
import { propertyRuns } from '../support/properties.ts';

const FIXTURES = join(import.meta.dirname, '../../../shared/fixtures/agent-files');
const parse = (header, body = 'Body.') => parseAgentFile(`---\nname: a\n${header}\n---\n${body}`);
const withDescription = (header) => parse(`description: d\n${header}`);

describe.skipIf(!existsSync(FIXTURES))('the forms of public agent files', () => {
  const expected = existsSync(FIXTURES) ? JSON.parse(readFileSync(join(FIXTURES, 'expected.json'), 'utf8')) : {};

  test.each(Object.entries(expected))('%s', (file, want) => {
    const read = () => parseAgentFile(readFileSync(join(FIXTURES, file), 'utf8'));
    if (want.error) return expect(read).toThrow(new RegExp(`^${want.error}:`));
    const { name, tools, disallowedTools, model } = want;
    const agent = read();
    expect(agent).toMatchObject({ name, tools, disallowedTools, model });
    expect(agent.description.slice(0, want.descriptionStartsWith.length)).toBe(want.descriptionStartsWith);
    expect(agent.description).toContain(want.descriptionContains ?? '');
    expect(agent.prompt.startsWith(want.promptStartsWith) && agent.prompt.endsWith(want.promptEndsWith ?? '')).toBe(
      true,
    );
  });
});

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
