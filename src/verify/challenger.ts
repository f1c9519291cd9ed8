import * as z from 'zod/v4';
import type { Role, Tool } from '../subagent/role.ts';
import { asData } from './as-data.ts';
import { Probes } from './probes.ts';
import { checked, requireBrief } from './report-check.ts';
import type { Counterexample, ProbeRun } from './result.ts';
import { challengerRules } from './rules.ts';
import type { Run } from './run.ts';
import type { Subject } from './subject.ts';
import type { Refutation } from './verdict.ts';

export const CHALLENGER = 'challenger';

const rulingInput = z.object({ upheld: z.boolean(), reason: z.string().min(1) });

export type Ruling = z.infer<typeof rulingInput>;

export function challengerRole(run: Run, { changes }: Subject): Role<Ruling, Ruling> {
  async function check(ruling: Ruling): Promise<Ruling> {
    requireBrief(ruling.reason);
    return ruling;
  }
  return {
    rules: challengerRules(changes !== null),
    side: 'head',
    access: 'read-only',
    tools: [new Probes(run, CHALLENGER, changes !== null).tool as Tool],
    report: {
      name: 'Ruling',
      description: 'Upholds or overturns the refutation, and ends your work.',
      input: rulingInput,
      check: (ruling) => checked(check(ruling)),
    },
  };
}

/** The refutation as it would be posted, and nothing of how the verifier came to it. */
export function challengerTask({ briefing }: Subject, refutation: Refutation): string {
  const { reason, summary, promise, evidence, counterexample } = refutation;
  const quotes = evidence.map(({ path, line, side, quote }) => `${path}:${line} (${side}): ${quote}`);
  const stated = [summary, promise && `The promise: ${promise}`, ...quotes].filter(Boolean).join('\n\n');
  return [
    briefing,
    `# The refutation (${reason})\n\n${asData('refutation', stated)}`,
    counterexample ? `# Its replay\n\n${asData('replay', replayOf(counterexample))}` : 'It comes with no probe.',
    'Rule on this refutation.',
  ].join('\n\n');
}

function replayOf({ files, command, base, head, input, expected, actual }: Counterexample): string {
  const outcome = (side: string, run: ProbeRun | null): string[] =>
    run ? [`${side}: exit ${run.exitCode}\n${run.output}`] : [];
  return [
    ...Object.entries({ input, expected, actual }).flatMap(([name, value]) =>
      value ? [`Stated ${name}: ${value}`] : [],
    ),
    ...files.map(({ path, content }) => `File ${path}:\n${content}`),
    `Command: ${command}`,
    ...outcome('base', base),
    ...outcome('head, on both runs', head),
  ].join('\n\n');
}
