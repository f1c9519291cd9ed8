/** How to lift a block. A coding agent is told only how to check its fix: the rest is for people to decide. */
import { blocks } from '../../core/result/finding-state.ts';
import type { Finding, Result } from '../../core/result/result.ts';
import { shellWord } from '../../core/shell.ts';
import { truncate } from '../../core/truncate.ts';
import { type Blocks, codeInProse, type Inline, listing, paragraph, separated } from './parts.ts';
import { prose } from './prose.ts';
import type { ReportView } from './view.ts';

/** viewer.js knows the button by this name, and puts in the folder where the page now lies. */
const REPLAY_FOLDER = 'the command that replays this folder';

/** A sentence that ends in a command. */
interface Step {
  words: string;
  command: string;
  /** What the page's button copies. */
  name: string;
}

/** How to check a fix, and how to accept one of these findings. */
export function nextSteps(findings: Finding[], view: ReportView, hasBrokenTests = false): Blocks {
  const blocking = findings.filter(blocks);
  const hasProbe = blocking.some(({ counterexample }) => counterexample);
  const check = (hasProbe || hasBrokenTests) && checkStep(view);
  const accept = blocking.length > 0 && view.reader !== 'agent' && acceptStep(blocking, view);
  if (view.isPage) return [check && copyable(check), accept && copyable(accept)];

  const where = !view.out && !view.links.pullNumber && " on the output folder or the artifact's zip";
  const keep = hasProbe && ['; ', prose('`--keep` leaves the probe in your tree as a test')];
  const sentences = [check && [sentence(check), where, keep, '.'], accept && [sentence(accept), '.']];
  return view.reader === 'comment' ? paragraph(separated(' ', sentences)) : sentences.map((one) => paragraph(one));
}

/** An override is offered where nothing was proven and no line of `known-failures` would do. */
export function overrideStep({ verdict, reasons, passed, head, tests }: Result, view: ReportView): Blocks {
  const { pullNumber, headCommit = head } = view.links;
  const canAccept = tests.notTested.length > 0 && tests.notTested.every(({ accept }) => accept);
  const others = reasons.filter((reason) => reason !== 'not-tested' || !canAccept);
  // Away from a pull request, the other reasons are mended by running again.
  const applies = pullNumber ? others.length > 0 : others.includes('not-tested') || others.includes('not-exercised');
  if (passed || verdict !== 'INCONCLUSIVE' || !applies || view.reader === 'agent') return null;
  const step = {
    words: `If the change must go in as it is, ${whoMay('pass this commit', view)}`,
    command: `/refuter override ${pullNumber ? headCommit : 'FULL_SHA'} reason`,
    name: 'the comment that overrides the gate',
  };
  return view.isPage ? copyable(step) : paragraph(sentence(step), '.');
}

function checkStep({ links: { pullNumber }, out }: ReportView): Step {
  const source = pullNumber ?? (out && shellWord(out));
  const command = source ? `refuter replay ${source}` : 'refuter replay';
  return { words: 'To check a fix, run', command, name: pullNumber ? 'the replay command' : REPLAY_FOLDER };
}

function acceptStep([first, ...others]: Finding[], view: ReportView): Step {
  const only = others.length === 0 && first;
  return {
    words: `If ${only ? 'this' : 'a finding'} is intended, ${whoMay('accept it', view)}`,
    command: `/refuter intended ${only ? truncate(only.id, 40) : 'ID'} reason`,
    name: 'the comment that accepts it',
  };
}

function whoMay(act: string, { reader, result }: ReportView): string {
  const [who, where] =
    result?.kind === 'audit' ? ['', " in the audit's issue"] : [', other than the author,', ' on the pull request'];
  return `someone with write access${who} can ${act}${reader === 'comment' ? '' : where} with the comment`;
}

function sentence({ words, command }: Step): Inline {
  return [`${words} `, codeInProse(command)];
}

function copyable({ words, command, name }: Step): Blocks {
  return listing(command, { title: `${words}:`, copy: name });
}
