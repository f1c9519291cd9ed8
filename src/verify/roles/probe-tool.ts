import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import * as z from 'zod/v4';
import type { Tool } from '../../agents/role.ts';
import { PrintedText } from '../../agents/tools/long-outputs.ts';
import { Unfinished } from '../../core/errors.ts';
import type { Counterexample } from '../../core/result/result.ts';
import type { CommandResult, SetupFailure, Side } from '../../sandbox/checkout.ts';
import { allFinished } from '../../sandbox/folders.ts';
import { PathTaken } from '../../sandbox/new-files.ts';
import type { MeasuredProbe } from '../../suite/coverage/measure.ts';
import { Rejected, repositoryPath } from '../findings/evidence.ts';
import { withSignsOfRunning } from '../findings/probe-proof.ts';
import {
  measurable,
  PROBE_TIMEOUT_MS,
  type Probe,
  type ProbeOptions,
  probeRunOf,
  runProbe,
} from '../findings/run-probe.ts';
import type { Run } from '../run/run.ts';
import { compareOutputs } from './compare-outputs.ts';

/** For the files and command of a cited probe, which later runs find in the pull request's comment. */
export const PROBE_BYTES = 10_000;

const probeInput = z.object({
  files: z.array(z.object({ path: z.string(), content: z.string() })).default([]),
  command: z.string().min(1),
  timeout: z.number().positive().max(600_000).optional().describe(`Milliseconds; ${PROBE_TIMEOUT_MS} by default`),
  headOnly: z.boolean().optional().describe('Skips base, for code that base does not have'),
});

interface ProbeResult extends CommandResult {
  /** All of its output. */
  printed: string;
}

type ProbingRun = Pick<Run, 'repository' | 'ready' | 'out' | 'secrets' | 'progress'>;

/** One agent's probes. Where there is no base to compare with, they run on head alone. */
export class Probes {
  /** Those that ran to an end on head, in order. */
  readonly finished: MeasuredProbe[] = [];
  readonly #run: ProbingRun;
  readonly #agent: string;
  readonly #hasBase: boolean;
  readonly #byId = new Map<string, Probe>();
  readonly #replays = new Map<string, Promise<Counterexample>>();
  #folder?: Promise<string>;

  constructor(run: ProbingRun, agent: string, hasBase: boolean) {
    this.#run = run;
    this.#agent = agent;
    this.#hasBase = hasBase;
  }

  get tool(): Tool<z.infer<typeof probeInput>> {
    const where = this.#hasBase ? 'a fresh copy of base and one of head' : 'a fresh copy of the repository';
    return {
      name: 'Probe',
      description:
        `Adds new files to ${where}, and runs a Bash command there, at the repository's root. ` +
        'The command must exit 0 when the expected behaviour holds. Existing files cannot be changed.' +
        (this.#hasBase
          ? ' You get a diff of the two outputs, so it may print any number of results. Equal lines may be left out.'
          : ''),
      input: probeInput,
      run: async ({ files, command, timeout, headOnly }, signal) => {
        const id = `probe-${this.#byId.size + 1}`;
        const { root } = this.#run.repository;
        const added = files.map(({ path, content }) => ({ path: repositoryPath(root, path), content }));
        const probe = { files: added, command, ...(timeout && { timeoutMs: timeout }) };
        this.#byId.set(id, probe);
        const [base, head] = await this.#runOnSides(probe, { signal, isTrial: true }, headOnly);
        if (!head.stopped) this.finished.push(measurable(probe, head.exitCode));
        await this.#save(id, withOutcomes(probe, base, head));
        const { text, uncut } = compareOutputs(base, head);
        return { text: `${id}\n${text}`, uncut };
      },
    };
  }

  /** Runs a cited probe twice more, on every side and from clean copies. Throws `Rejected` unless it ends on head as said, and the same twice. */
  async replay(id: string, onHead: 'fails' | 'passes' = 'fails'): Promise<Counterexample> {
    const key = `${id} ${onHead}`;
    const replay = this.#replays.get(key) ?? this.#replay(id, this.#citable(id), onHead);
    this.#replays.set(key, replay);
    return replay;
  }

  #citable(id: string): Probe {
    const probe = this.#byId.get(id);
    const known = [...this.#byId.keys()].join(', ') || 'none';
    if (!probe) throw new Rejected(`You ran no probe "${id}". Your probes: ${known}.`);
    const bytes = Buffer.byteLength(probe.command + probe.files.map(({ path, content }) => path + content).join(''));
    if (bytes > PROBE_BYTES) {
      throw new Rejected(
        `${id} is too large: it has ${bytes} bytes, and the limit for a cited probe is ${PROBE_BYTES}. Cut it down to the one failing case, and let it generate any large input.`,
      );
    }
    if (JSON.stringify(this.#run.secrets.redactData(probe)) !== JSON.stringify(probe)) {
      throw new Rejected(
        `${id} holds a value that is masked in all output, so nobody could rerun it. Read it from its variable.`,
      );
    }
    return probe;
  }

  async #replay(id: string, probe: Probe, onHead: 'fails' | 'passes'): Promise<Counterexample> {
    this.#run.progress(this.#agent, `Replaying ${id} from clean copies`);
    const [base, head] = await this.#runOnSides(probe).catch((error) => {
      throw error instanceof PathTaken ? new Rejected(`${id} cannot run: ${error.message}`) : error;
    });
    if (onHead === 'fails' && passed(head)) throw new Rejected(`${id} exits 0 on head, so it shows no fault.`);
    if (onHead === 'passes' && !passed(head)) throw new Rejected(`${id} fails on head, so it shows no fix.`);
    if (base) await this.#requireEvenSetup(base);

    // Base runs again too: a probe that passes there by chance would pass an old bug off as a regression.
    const [baseAgain, headAgain] = await this.#runOnSides(probe);
    const unsteady = (side: string) =>
      new Rejected(`${id} failed on ${side} once and passed once. Make it deterministic.`);
    if (passed(head) !== passed(headAgain)) throw unsteady('head');
    if (passed(base) !== passed(baseAgain)) throw unsteady('base');

    // The proof stands without these signs, and a probe that hangs is not made to hang once more for them.
    const side = (await this.#run.ready).sides.head;
    const signed = head.stopped
      ? probe
      : await withSignsOfRunning(side, this.#run.repository.tree(side.commit), probe).catch(() => probe);
    return withOutcomes(signed, base, head);
  }

  /** A probe that fails where setup alone failed shows nothing about the change, either way. */
  async #requireEvenSetup(onBase: CommandResult): Promise<void> {
    const { sides } = await this.#run.ready;
    const [base, head] = await Promise.all([sides.base.setUp(), sides.head.setUp()]);
    requireSameFailures('head', head, base);
    if (!passed(onBase)) requireSameFailures('base', base, head);
  }

  async #runOnSides(
    probe: Probe,
    options?: ProbeOptions,
    headOnly = false,
  ): Promise<[ProbeResult | null, ProbeResult]> {
    const { sides } = await this.#run.ready;
    const base = this.#hasBase && !headOnly ? runNewProbe(sides.base, probe, options) : null;
    const head = runNewProbe(sides.head, probe, options);
    return allFinished([base, head]);
  }

  async #save(id: string, outcomes: Counterexample): Promise<void> {
    const parent = join(this.#run.out, 'probes');
    this.#folder ??= mkdir(parent, { recursive: true }).then(() =>
      mkdtemp(join(parent, `${this.#agent.replace(/[^\w-]/g, '_').slice(0, 64)}-`)),
    );
    const saved = this.#run.secrets.redactData({ agent: this.#agent, ...outcomes });
    // Not as the files themselves, which the user's own test runner would find in the output folder and run.
    await writeFile(join(await this.#folder, `${id}.json`), `${JSON.stringify(saved, null, 2)}\n`);
  }
}

async function runNewProbe(side: Side, probe: Probe, options?: ProbeOptions): Promise<ProbeResult> {
  const printed = new PrintedText();
  const result = await runProbe(side, probe, { ...options, isNew: true, onOutput: printed.add });
  return { ...result, printed: stripVTControlCharacters(printed.text) };
}

function requireSameFailures(side: Side['name'], own: SetupFailure[], others: SetupFailure[]): void {
  const failOnOther = new Set(others.flatMap(({ step }) => step.projects));
  if (own.every(({ step }) => step.projects.every((project) => failOnOther.has(project)))) return;
  throw new Unfinished(
    'setup-failed',
    `The setup command fails on ${side} alone, so a failing probe shows nothing about the change. See the logs, and set setup-command to what installs and builds the project, or to none.`,
  );
}

function passed(result: CommandResult | null): boolean {
  return result?.exitCode === 0;
}

function withOutcomes(probe: Probe, base: CommandResult | null, head: CommandResult): Counterexample {
  return { ...probe, base: base && probeRunOf(base), head: probeRunOf(head) };
}
