import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { buildSync } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { withoutRootCombinators } from '../../src/agents/mcp/input-schema.ts';
import { notesServer } from '../stand-ins/mcp-notes.ts';
import { call, calls, say } from '../stand-ins/model.ts';
import { modelEnvironment, refuterJson } from '../support/command-line.ts';
import { PATIENTLY } from '../support/processes.ts';
import { byAgent, inTurn, setUp, setUpInFolder, sharedRepository, useTools } from './harness.ts';

const entryPoints = [`${import.meta.dirname}/../stand-ins/mcp-notes.ts`];
const [bundle] = buildSync({ entryPoints, bundle: true, platform: 'node', format: 'esm', write: false }).outputFiles;
const files = { 'server.mjs': bundle.text };
const shared = sharedRepository({ files, change: { 'server.mjs': 'process.exit(1)', 'a.txt': 'head' } });
const notes = { command: 'node', args: ['server.mjs', 'stdio'] };
const add = ['mcp__notes__add', { a: 1, b: 2 }];
const variable = (name) => `\${${name}}`;

async function serveHttp(token) {
  const handler = createMcpHandler(notesServer);
  const server = createServer(async (request, response) => {
    const { method, headers } = request;
    if (headers.authorization !== `Bearer ${token}`) return response.writeHead(403).end();
    const body = method === 'POST' ? await buffer(request) : undefined;
    const answer = await handler.fetch(new Request(url, { method, headers, body }));
    return response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/mcp`;
  return url;
}

test("a stdio server runs in the sandbox, from base's tree, with only the variables that it is given", async () => {
  const { results, requests } = await shared.useTools(
    [
      add,
      ['mcp__notes__read', { path: 'a.txt' }],
      ['mcp__notes__write', { path: 'new' }],
      ['mcp__notes__variable', { name: 'GIVEN' }],
      ['mcp__notes__variable', { name: 'ANTHROPIC_API_KEY' }],
      ['mcp__notes__add', { a: 'one' }],
    ],
    {
      agents: { solo: { mcpServers: [{ notes: { ...notes, env: { GIVEN: variable('UNSET:-fallback') } } }] } },
    },
  );
  expect(results.map(({ text }) => text).slice(0, 5)).toEqual([
    '3',
    'alpha\nbeta\n',
    expect.stringContaining('read-only'),
    'fallback',
    'undefined',
  ]);
  expect(results.map(({ isError }) => isError)).toEqual([false, false, true, false, false, true]);
  expect(requests[0].body.tools.find(({ name }) => name === add[0])).toMatchObject({
    description: 'The add tool.',
    input_schema: { required: ['a', 'b'] },
  });
});

test.each(['bubblewrap', 'none'])(
  'under sandbox: %s, a server and its children end with their agent',
  async (sandbox) => {
    const mark = randomUUID();
    const isRunning = () => execFileSync('ps', ['-A', '-ww', '-o', 'args'], { encoding: 'utf8' }).includes(mark);
    const script = `node -e 'setTimeout(() => {}, 600000)' ${mark} & node server.mjs stdio`;
    const agents = { solo: { mcpServers: { notes: { command: 'sh', args: ['-c', script] } } } };
    const { runtime } = await setUp(() => say(String(isRunning())), { agents, files, settings: { sandbox } });
    expect((await runtime.run('solo', 'Go.')).report.text).toBe('true');
    await expect.poll(isRunning, PATIENTLY).toBe(false);
  },
);

test("an HTTP server from the project's .mcp.json gets its token, which stays secret", async () => {
  const token = 'dummy-notes-pass';
  const server = {
    type: 'http',
    url: await serveHttp(token),
    headers: { Authorization: `Bearer ${variable('NOTES')}` },
  };
  const { texts, secrets } = await useTools(
    [add],
    {
      agents: { solo: { mcpServers: ['notes'] } },
      files: { '.mcp.json': JSON.stringify({ mcpServers: { notes: server } }) },
      env: { NOTES: token },
    },
    setUpInFolder,
  );
  expect([texts[0], secrets.redact(token)]).toEqual(['3', '***']);
});

test('a server is seen by its own agent alone, and only as far as the tool lists allow', async () => {
  const script = byAgent({
    solo: inTurn(
      calls(['mcp__notes__read', { path: 'a.txt' }], ['Agent', { subagent_type: 'child', prompt: 'Go.' }]),
      say('Done.'),
    ),
    child: inTurn(call(...add), say('Done.')),
  });
  const mcpServers = { notes, unused: { command: 'false' } };
  const solo = { mcpServers, tools: 'Agent, mcp__notes', disallowedTools: 'mcp__notes__read, mcp__notes__write' };
  const { runtime, requestsOf } = await shared.setUp(script, { agents: { solo, child: {} } });
  await runtime.run('solo', 'Go.');

  expect(requestsOf('solo')[0].tools).toEqual([
    'mcp__notes__add',
    'mcp__notes__variable',
    'mcp__notes__crash',
    'mcp__notes__area',
    'Agent',
  ]);
  expect(JSON.stringify(requestsOf('child')[0].body)).not.toContain('mcp__');
  for (const name of ['solo', 'child']) expect(requestsOf(name)[1].results[0].text).toContain('is not available');
});

test('the built command loads the client, for both kinds of server', async () => {
  const remote = { url: await serveHttp('dummy'), headers: { Authorization: 'Bearer dummy' } };
  const script = inTurn(calls(add, ['mcp__remote__add', { a: 3, b: 4 }]), ({ last }) => say(last));
  const { model, repo } = await setUp(script, { agents: { solo: { mcpServers: { notes, remote } } }, files });
  const { result } = await refuterJson(['run', 'solo', 'Add.'], { cwd: repo.root, env: modelEnvironment(model) });
  expect(result.report.text).toBe('3\n7');
});

test('a tool whose schema is a union is offered as one object, and a server that dies gives an error result', async () => {
  const area = ['mcp__notes__area', { kind: 'box', width: 2, height: 3 }];
  const script = inTurn(call(...area), call('mcp__notes__crash', {}), say('Done.'));
  const { runtime, requests } = await shared.setUp(script, { agents: { solo: { mcpServers: { notes } } } });
  expect((await runtime.run('solo', 'Go.')).report.text).toBe('Done.');

  const schema = requests[0].body.tools.find(({ name }) => name === area[0]).input_schema;
  expect(Object.keys(schema.properties)).toEqual(['kind', 'side', 'width', 'height']);
  expect(schema).toMatchObject({
    required: ['kind'],
    properties: { kind: { anyOf: [{ const: 'square' }, { const: 'box' }] } },
  });
  expect([requests[1].last, requests[2].results[0].isError]).toEqual(['6', true]);
});

test.each([
  [{ notes: { command: 'node', args: ['missing.mjs'] } }, /Cannot find module/],
  [['notes'], /\.mcp\.json has no such server/],
  [{ notes: { ...notes, env: { A: variable('UNSET') } } }, /UNSET is not set/],
  [{ notes: { ...notes, env: { A: variable('ANTHROPIC_API_KEY') } } }, /never given to a server/],
])('an agent does not run without its server: %j', async (mcpServers, message) => {
  const { runtime, requests, transcript } = await shared.setUp(say, { agents: { solo: { mcpServers } } });
  expect((await runtime.run('solo', 'Go.')).problem).toEqual({
    reason: 'error',
    message: expect.stringMatching(message),
  });
  expect(requests).toEqual([]);
  expect(transcript().at(-1).type).toBe('end');
});

test('a broken .mcp.json is named', async () => {
  const { runtime } = await shared.setUp(say, {
    agents: { solo: { mcpServers: 'notes' } },
    files: { '.mcp.json': '{,}' },
  });
  expect((await runtime.run('solo', 'Go.')).problem.message).toContain('.mcp.json is not valid JSON');
});

test('the branches of a schema are followed through references, even in a circle', () => {
  const $defs = { named: { properties: { name: { type: 'string' } }, required: ['name'], anyOf: [{ $ref: '#' }] } };
  const schema = withoutRootCombinators({ $defs, allOf: [{ $ref: '#/$defs/named' }, true, { required: ['id'] }] });
  expect(schema).toEqual({
    $defs,
    description: expect.stringContaining('allOf'),
    properties: { name: { type: 'string' } },
    required: ['name', 'id'],
  });
});
