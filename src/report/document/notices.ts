/** Whatever limits what a verdict is worth. */
import type { AnyResult, Result, TestFacts } from '../../core/result/result.ts';
import { count, utcTime } from '../figures.ts';
import { type Blocks, type Inline, paragraph, separated, strong } from './parts.ts';
import type { ReportView } from './view.ts';

type Notice = [title: string, text: string, paths?: string[]];
type Notices = (Notice | false | undefined | '')[];

const TESTS_ONLY = {
  change:
    'No verifier examined the claim. The suite alone decides in a merge queue, on a push, and in a backtest with no key.',
  backtest:
    'There was no key, so no verifier examined the changes. These figures show what the suite alone would block.',
};

export function runNotices(result: AnyResult, view: ReportView): Blocks {
  const shard = 'shard' in result && result.shard;
  const patch = result.kind === 'agent' && result.report?.patch;
  const notices: Notices = [
    ...(result.kind === 'change' ? ofChange(result) : []),
    'scope' in result && result.scope === 'tests-only' && ['Only tests ran', TESTS_ONLY[result.kind]],
    shard && [`Shard ${shard.index} of ${shard.count}`, 'This is one part of the whole run.'],
    patch && ['Files were edited', 'The patch is in the output:', [patch]],
    result.sandbox === 'none' && [
      'No sandbox',
      "The change's code ran unconfined, because of the setting `sandbox: none`.",
    ],
  ];
  return view.reader !== 'agent' && notices.map((notice) => notice && { kind: 'notice', content: line(notice, view) });
}

function ofChange({ override, passed, verdict, skipped, reused, gateFiles, unreviewed, agents }: Result): Notices {
  const isTolerated = passed && verdict !== 'CONFIRMED' && !skipped && !override;
  const sameRun =
    reused && `The commits, the claim and the settings are those of the run of ${utcTime(reused.startedAt)}`;
  return [
    sameRun && ['Verdict reused', `${sameRun}, so its verdict stands.`],
    override && ['Overridden', `\`${override.by}\` passed this commit: ${override.reason}`],
    isTolerated && ['Not blocking', 'The `fail-on` and `tolerate` settings let this result pass.'],
    about(gateFiles, "This change edits the gate's own files", 'Review them by hand:'),
    // If no agent ran, the summary says why, and this list would name every changed file.
    agents.length > 0 &&
      about(unreviewed, 'Not reviewed', 'A verifier could not read these files, or did not finish with them:'),
  ];
}

export function testNotices(tests: TestFacts, view: ReportView): Blocks {
  const { commonCause, passWithoutChange, editedScripts, projectsLeftOut: leftOut } = tests;
  const [sentences, rest] = view.some(tests.notices, 10);
  const notices: Notices = [
    commonCause && ['Likely cause', commonCause],
    passWithoutChange && ['No proving test', 'The new or edited tests also pass without the change.'],
    about(editedScripts, 'Test script edited', 'The change alters how tests are run in:'),
    leftOut > 0 && [
      `${count(leftOut, 'project')} left out`,
      `The change cannot affect ${leftOut === 1 ? 'it' : 'them'}.`,
    ],
    ...sentences.map((text): Notice => ['', text]),
  ];
  return [notices.map((notice) => notice && paragraph(line(notice, view))), paragraph(rest)];
}

function about(paths: string[], title: string, text: string): Notice | false {
  return paths.length > 0 && [title, text, paths];
}

function line([title, text, paths = []]: Notice, view: ReportView): Inline {
  const named = view.series(paths, 8, (path) => view.code(path));
  return separated(' ', [title && strong(`${title}.`), view.prose(text, 600), named]);
}
