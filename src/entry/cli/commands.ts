import { text } from 'node:stream/consumers';
import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { describeDiagnosis } from '../../commands/doctor/diagnosis.ts';
import type { AnyResult } from '../../core/result/result.ts';
import { renderTerminal } from '../../report/terminal.ts';
import { DEFAULT_OUT } from '../../verify/run/output-folder.ts';
import { callerOf } from '../caller.ts';
import * as refuter from '../index.ts';
import { describeAgents, describeReplay, describeRerun, describeRerunOutcome } from './describe.ts';
import { addSettings } from './flags.ts';
import { explainPlatform } from './platform.ts';
import {
  EXIT,
  type ExitStatus,
  exitStatusOf,
  hasColor,
  print,
  printJson,
  reportFailure,
  showProgress,
} from './terminal.ts';

type Flags = refuter.ChangeOptions & { json?: boolean; quiet?: boolean };

const ABOUT = `
Examples:
  refuter doctor                                  see whether it will work in this repository
  refuter verify                                  the working tree, against the main branch
  refuter verify --base main --head my-branch --claim "Caches lookups; results are unchanged"
  refuter replay 123 --keep                       rerun pull request 123's counterexamples here, and keep them as tests

The key comes from REFUTER_API_KEY, or else ANTHROPIC_API_KEY. Without one, only the suite runs.
Exit status: 0 the gate passes, 1 REFUTED, 2 wrong usage or settings, 3 INCONCLUSIVE.`;

/** To Claude Code, status 2 means "keep working", so a mistyped flag would hold the agent at every stop. */
const HOOK_FAILED = 1;

const REPLAY =
  "Rerun the counterexamples of an output folder, an artifact's zip, or a pull request (by number or URL), with no model. Exits 1 while one fails.";
const WORKING_TREE = '(default: the working tree, new files included)';

export async function runCommand(args: string[]): Promise<ExitStatus> {
  let status: ExitStatus = EXIT.passed;
  const program = new Command('refuter')
    .description(manifest.description)
    .version(manifest.version)
    .addHelpText('afterAll', ABOUT)
    .showHelpAfterError('Add --help to see what it takes.')
    .hook('preAction', (_, command) => explainPlatform(command.name(), command.opts(), args))
    .exitOverride();
  const command = (usage: string, description: string): Command => program.command(usage).description(description);
  const reporting = (usage: string, description: string): Command =>
    command(usage, description)
      .option('--out <dir>', 'The folder for the result, report and transcripts. (default: refuter-out)')
      .option('--json', 'Print only the result, as JSON.')
      .option('--quiet', 'Show no progress.');
  const report = async (flags: Flags, work: (options: refuter.ChangeOptions) => Promise<AnyResult>): Promise<void> => {
    const result = await work(optionsOf(flags));
    const out = flags.out ?? DEFAULT_OUT;
    if (flags.json) printJson(result);
    else process.stdout.write(renderTerminal(result, { color: hasColor(process.stdout), out }));
    status = exitStatusOf(result);
  };

  reporting('verify', "Try to refute a change's claim.")
    .option('--base <ref>', 'What the change is made against. (default: the main branch)')
    .option('--head <ref>', `The change's last commit. ${WORKING_TREE}`)
    .action((flags) => report(flags, refuter.verify));

  command('replay <source>', REPLAY)
    .option('--head <ref>', `The commit to run it on. ${WORKING_TREE}`)
    .option('--keep', "Leave the probes' files in the working tree, as tests to commit.")
    .option('--json', 'Print only the outcome, as JSON.')
    .action(async (source, flags) => {
      const stream = flags.json ? process.stderr : process.stdout;
      const outcome = await refuter.replay(source, {
        ...optionsOf(flags),
        onRerunStart: (rerun) => print(describeRerun(rerun), stream),
        onRerunEnd: (rerun) => {
          print(describeRerunOutcome(rerun), stream);
          print('', stream);
        },
      });
      if (flags.json) printJson(outcome);
      else print(describeReplay(outcome));
      status = outcome.fails ? EXIT.refuted : EXIT.passed;
    });

  command('hook', 'As a Stop hook of Claude Code, hold the agent back while its work is refuted.')
    .option('--base <ref>', 'Verify everything since the work left this. (default: the default branch)')
    .option('--out <dir>', "The folder for the result. (default: refuter-out, at the repository's root)")
    .action(async (flags) => {
      const event = process.stdin.isTTY ? '' : await text(process.stdin);
      const answer = await refuter.hook(event, optionsOf({ ...flags, quiet: true }));
      if (Object.keys(answer).length > 0) printJson(answer);
    });

  reporting('audit', 'Try to refute standing claims about the code.')
    .option('--head <ref>', `The commit to audit. ${WORKING_TREE}`)
    .action((flags) => report(flags, refuter.audit));

  reporting('backtest', 'See what the gate would have done to recent changes.')
    .option('--head <ref>', 'The branch whose history to use. (default: HEAD)')
    .action((flags) => report(flags, refuter.backtest));

  reporting('merge <dir>', "Join the output folders of an audit's or a backtest's shards.").action((dir, flags) =>
    report(flags, (options) => refuter.merge(dir, options)),
  );

  reporting('run <agent> <task>', 'Give one agent one task, and print its report.')
    .option('--base <ref>', 'Also show the agent the change since this commit.')
    .option('--head <ref>', `The commit that it sees. ${WORKING_TREE}`)
    .action((agent, task, flags) => report(flags, (options) => refuter.run(agent, task, options)));

  command('agents', 'List the agents, with their tools and problems.')
    .option('--json', 'Print only the list, as JSON.')
    .action(async (flags) => {
      const listing = await refuter.agents(optionsOf(flags));
      if (flags.json) printJson(listing.agents);
      else print(describeAgents(listing));
      for (const warning of listing.warnings) print(`warning: ${warning}`, process.stderr);
    });

  command('doctor', 'See whether Refuter will work here. Exits 3 unless a sound change could pass.')
    .option('--write', 'Add the projects and their known failures to .github/refuter.yml.')
    .option('--json', 'Print only the diagnosis, as JSON.')
    .option('--quiet', 'Show no progress.')
    .action(async (flags) => {
      const diagnosis = await refuter.doctor(optionsOf(flags));
      if (flags.json) printJson(diagnosis);
      else print(describeDiagnosis(diagnosis));
      status = diagnosis.ready ? EXIT.passed : EXIT.inconclusive;
    });

  command('init', 'Write a workflow that fits this repository, and list the tests that fail already.')
    .option('--action <owner/repo@ref>', 'Where the workflow gets Refuter from.')
    .option('--force', 'Replace the workflow if there is one.')
    .option('--quiet', 'Show no progress.')
    .action(async ({ action, force, ...flags }) => {
      const { init } = await import('../../commands/init/init.ts');
      print(await init(callerOf(optionsOf(flags)), { action, force }));
    });

  command('setup', "Install and test bubblewrap, and install the servers of the repository's services.").action(
    async (flags) => {
      const { setUpMachine } = await import('../../commands/set-up-machine.ts');
      await setUpMachine(callerOf(flags), print);
    },
  );

  // The settings make dozens of flags, so only the command that is called gets them.
  for (const called of program.commands.filter((one) => args.includes(one.name()))) addSettings(called);
  try {
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    const failure = reportFailure(error);
    return args[0] === 'hook' && failure !== EXIT.passed ? HOOK_FAILED : failure;
  }
}

function optionsOf({ json: _, quiet, ...options }: Flags): refuter.ChangeOptions {
  return { ...options, userAgents: true, signal: interruption(), onProgress: quiet ? undefined : showProgress };
}

/** The first signal lets the run save what it has. A second one ends the process as usual. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => controller.abort());
  return controller.signal;
}
