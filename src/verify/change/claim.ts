import { Unfinished } from '../../core/errors.ts';
import { LIMITS } from '../../core/settings/limits.ts';
import { type Heading, type Outline, outlineOf, proseOf, visibleText } from './markdown.ts';

const NOTHING_CLAIMED = 'The change keeps the behaviour of the code.';
const ISSUE_CHARACTERS = 10_000;
/** An issue form writes this under a heading that was left empty. */
const NO_RESPONSE = '_No response_';

/** A footer or a subject of Conventional Commits, after any symbol or ticked box. */
const BREAKING_LINE = /^\W*(?:x\]\W*)?(?:breaking(?:[\s-]changes?\b|:)|\w+(?:\([^()]*\))?!:)/i;
const BREAKING_ANYWHERE = /BREAKING[\s-]CHANGES?:/;
/** Whatever lacks this needs no parsing. */
const MAY_ANNOUNCE = /breaking|!:/i;

/** What the author wrote, as they wrote it. */
export interface Description {
  title: string;
  body: string;
  closedIssues: { number: number; title: string; body: string }[];
  /** Given where git cannot tell them, as in a shallow checkout. Oldest first. */
  commitMessages?: string[];
}

interface ClaimSources {
  /** The `claim` setting. */
  setting?: string;
  description?: Description;
  commitMessages: string[];
}

/** The author's words, as a reader of the pull request sees them. Whatever announces a breaking change is always in it. */
export function claimOf({ setting, description, commitMessages }: ClaimSources): string {
  const written = description ? [description.title, description.body] : [];
  const given = setting ?? (description ? written.join('') : commitMessages.join('\n\n'));
  requireWithinLimit(given);
  const main =
    setting === undefined && description ? describedClaim(description) : visibleText(given) || NOTHING_CLAIMED;

  const announcing = [...written, ...commitMessages].filter((text) => MAY_ANNOUNCE.test(text));
  const announcements = new Set(announcing.flatMap((text) => breakingChanges(outlineOf(visibleText(text)))));
  const missing = [...announcements].filter((announcement) => !main.includes(announcement));
  requireWithinLimit(missing.join('\n\n'));
  return [main, ...missing].join('\n\n');
}

function requireWithinLimit({ length }: string): void {
  if (length <= LIMITS.claimCharacters) return;
  const excess = `The claim has ${length} characters, and the limit is ${LIMITS.claimCharacters}.`;
  throw new Unfinished('too-large', `${excess} Shorten it, or give a short one as the claim setting.`);
}

function describedClaim({ title, body, closedIssues }: Description): string {
  const outline = outlineOf(visibleText(body));
  const heading = outline.headings.find(({ title }) => /^claims?$/i.test(title.replace(/[^\p{L}]/gu, '')));
  const section = heading ? sectionUnder(heading, outline) : '';
  const prose = outline.lines.filter((_, line) => !outline.checklist.has(line)).join('\n');
  const whole = [visibleText(title), prose.trim()].filter(Boolean).join('\n\n');
  const issues = closedIssues.map(
    (issue) => `Closes #${issue.number}: ${visibleText(`${issue.title}\n\n${issue.body.slice(0, ISSUE_CHARACTERS)}`)}`,
  );
  return [section || whole || NOTHING_CLAIMED, ...issues].join('\n\n');
}

/** Up to the next heading of the same rank or higher, less the items that are not ticked. */
function sectionUnder(heading: Heading, outline: Outline): string {
  const section = textBetween(heading.end, sectionEnd(heading, outline), outline);
  return section === NO_RESPONSE ? '' : section;
}

function sectionEnd(heading: Heading, { headings, lines }: Outline): number {
  return headings.find(({ start, rank }) => start > heading.start && rank <= heading.rank)?.start ?? lines.length;
}

function textBetween(start: number, end: number, { lines, checklist }: Outline): string {
  const kept = lines.slice(start, end).filter((_, index) => checklist.get(start + index) !== false);
  return kept.join('\n').trim();
}

/** Each line that announces a breaking change, with the rest of its paragraph, or with its section if it is a heading. */
function breakingChanges(outline: Outline): string[] {
  const { lines, headings, checklist } = outline;
  const headingAt = new Map(headings.map((heading) => [heading.start, heading]));
  const endsParagraph = (line: number): boolean => !lines[line]?.trim() || headingAt.has(line) || checklist.has(line);
  const found: string[] = [];
  let end = 0;
  for (const [start, line] of lines.entries()) {
    if (start < end || checklist.get(start) === false || !MAY_ANNOUNCE.test(line)) continue;
    const words = proseOf(line.trim(), { withCode: true });
    if (!BREAKING_LINE.test(words) && !BREAKING_ANYWHERE.test(words)) continue;
    const heading = headingAt.get(start);
    end = heading ? sectionEnd(heading, outline) : start + 1;
    // A line that ends in a colon is explained by the next paragraph.
    if (!heading && words.endsWith(':') && lines[end] === '') end++;
    while (!endsParagraph(end)) end++;
    found.push(textBetween(start, end, outline));
  }
  return found;
}
