import { open } from 'node:fs/promises';
import * as z from 'zod/v4';
import type { AgentOutcome, Role } from '../../agents/role.ts';
import type { TestFacts } from '../../core/result/result.ts';
import { asData } from '../change/as-data.ts';
import type { Agents } from '../run/agents.ts';
import { checked, reportOf, requireBrief } from './report-check.ts';
import { TEST_RUNNER_RULES } from './rules.ts';

const TEST_RUNNER = 'test-runner';
/** The comment names no more failing tests than this. */
const CONDENSED_TESTS = 10;
const LOG_START_BYTES = 6000;
const LOG_END_BYTES = 18_000;

const summaryInput = z.object({
  failures: z.array(z.object({ name: z.string(), message: z.string() })).default([]),
  commonCause: z.string().optional(),
  command: z.string().optional().describe('The test command. Only when you are asked for commands'),
  setupCommand: z.string().optional().describe('Installs and builds. Only when you are asked for commands'),
});

export type TestSummary = z.infer<typeof summaryInput>;

/** Has the agent explain each failure in one line. Code decides which tests failed, so any name that it adds is dropped. */
export async function condense(agents: Agents, facts: TestFacts, logFile: string): Promise<TestFacts> {
  const names = facts.broken.slice(0, CONDENSED_TESTS).map(({ name }) => name);
  const task = [
    `The suite failed. Its command: ${facts.command}`,
    names.length > 0 ? `The failing tests:\n\n${asData('tests', names.join('\n'))}` : 'No failing test is named.',
    `The log's start and end:\n\n${asData('log', await logExcerpt(logFile))}`,
  ].join('\n\n');
  const outcome = await askTestRunner(agents, { side: 'head', attachments: [logFile] }, task, async (summary) => {
    requireBrief(summary.commonCause, ...summary.failures.map(({ message }) => message));
    return summary;
  });

  const { failures, commonCause } = reportOf(outcome);
  const broken = facts.broken.map((test) => {
    const message = failures.find(({ name }) => name === test.name)?.message.trim();
    return message ? { ...test, message } : test;
  });
  const [first] = failures;
  const firstError = names.length === 0 && first ? `${first.name}: ${first.message}` : undefined;
  return { ...facts, broken, commonCause: commonCause?.trim() || firstError };
}

/** `check` throws `Rejected` to send the summary back with the reason. */
export function askTestRunner<Report>(
  agents: Agents,
  place: Pick<Role<TestSummary, Report>, 'side' | 'attachments'>,
  task: string,
  check: (summary: TestSummary) => Promise<Report>,
): Promise<AgentOutcome<Report>> {
  const role: Role<TestSummary, Report> = {
    ...place,
    rules: TEST_RUNNER_RULES,
    access: 'disposable',
    tools: [],
    report: {
      name: 'TestSummary',
      description: 'Gives your summary, and ends your work.',
      input: summaryInput,
      check: (summary) => checked(check(summary)),
    },
  };
  return agents.ask(TEST_RUNNER, role, task);
}

/** The start and the end of a log, which may be too large to read whole. */
export async function logExcerpt(logFile: string): Promise<string> {
  const log = await open(logFile);
  try {
    const { size } = await log.stat();
    const read = async (position: number, length: number): Promise<string> =>
      (await log.read(Buffer.alloc(length), 0, length, position)).buffer.toString();
    const cut = size - LOG_START_BYTES - LOG_END_BYTES;
    if (cut <= 0) return await read(0, size);
    return `${await read(0, LOG_START_BYTES)}\n[${cut} bytes cut]\n${await read(size - LOG_END_BYTES, LOG_END_BYTES)}`;
  } finally {
    await log.close();
  }
}
