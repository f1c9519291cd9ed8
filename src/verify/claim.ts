import { Unfinished } from '../settings/errors.ts';
import { LIMITS } from '../settings/limits.ts';
import type { Description } from './request.ts';

const NOTHING_CLAIMED = 'The change keeps the behaviour of the code.';
const ISSUE_CHARACTERS = 10_000;

const CODE = /^ {0,3}(`{3}|~{3})[\s\S]*?(?:^ {0,3}\1|(?![\s\S]))|`[^`\n]+`/.source;
/** HTML comments, the link definitions that pass for comments, and the text of images. */
const UNSEEN = /<!--[\s\S]*?(?:-->|(?![\s\S]))|^ {0,3}\[[^\]\n]+\]: *(?:#|<>) .*|(?<=!\[)[^[\]\n]+(?=\]\()/.source;
/** Code shows such markup as it is, so code is matched first, to be kept. */
const CODE_OR_UNSEEN = new RegExp(`${CODE}|(${UNSEEN})`, 'gm');
const INVISIBLE = /(?![\n\t])[\p{Cc}\p{Default_Ignorable_Code_Point}]/gu;

const CHECKLIST_ITEM = /^[ \t]*[-*+] \[[ xX]\] .*\n?/gm;
const UNTICKED_ITEM = /^[ \t]*[-*+] \[ \] .*\n?/gm;
const CODE_OR_HEADING = new RegExp(
  `${CODE}|^(?:(#{1,6}) +(.+)|\\*\\*([^*\\n]+)\\*\\*:? *|(?![-*+] |\\d+[.)] )(.+)\\n(?:={3,}|-{3,}) *)$`,
  'gm',
);

interface ClaimSources {
  /** The `claim` setting. */
  setting?: string;
  description?: Description;
  commitMessages: string[];
}

/** The author's words, as a reader of the pull request sees them. */
export function claimOf({ setting, description, commitMessages }: ClaimSources): string {
  const given = setting ?? (description ? description.title + description.body : commitMessages.join('\n\n'));
  if (given.length > LIMITS.claimCharacters) {
    const excess = `The claim has ${given.length} characters, and the limit is ${LIMITS.claimCharacters}.`;
    throw new Unfinished('too-large', `${excess} Shorten it, or give a short one as the claim setting.`);
  }
  if (setting !== undefined || !description) return visibleText(given) || NOTHING_CLAIMED;

  const body = visibleText(description.body);
  const whole = [visibleText(description.title), body.replace(CHECKLIST_ITEM, '').trim()].filter(Boolean).join('\n\n');
  const issues = description.closedIssues.map(
    (issue) => `Closes #${issue.number}: ${visibleText(`${issue.title}\n\n${issue.body.slice(0, ISSUE_CHARACTERS)}`)}`,
  );
  return [claimSection(body) || whole || NOTHING_CLAIMED, ...issues].join('\n\n');
}

export function visibleText(markdown: string): string {
  return markdown
    .replace(/\r\n?/g, '\n')
    .replace(INVISIBLE, '')
    .replace(CODE_OR_UNSEEN, (match, _fence, unseen) => (unseen === undefined ? match : ''))
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** What stands under a heading called "Claim", up to the next heading of the same rank or higher. */
function claimSection(body: string): string {
  const headings = [...body.matchAll(CODE_OR_HEADING)].flatMap(({ 0: line, 2: hashes, 3: a, 4: b, 5: c, index }) => {
    const title = a ?? b ?? c;
    const rank = hashes?.length ?? (b ? 7 : 2);
    return title === undefined ? [] : [{ title, rank, start: index, end: index + line.length }];
  });
  const own = headings.find(({ title }) => /^claims?$/i.test(title.replace(/[^\p{L}]/gu, '')));
  if (!own) return '';
  const next = headings.find(({ start, rank }) => start > own.start && rank <= own.rank);
  const section = body.slice(own.end, next?.start).replace(UNTICKED_ITEM, '').trim();
  // An issue form writes this under a heading that was left empty.
  return section === '_No response_' ? '' : section;
}
