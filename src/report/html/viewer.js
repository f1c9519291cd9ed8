// Runs in report.html. A transcript is parsed and drawn when first needed, always as text nodes.

const FOLD_PAST = 1500;
const PREVIEW_CHARACTERS = 240;
const MOST_MARKS = 200;
const SHOW_COPIED_MS = 2000;

const [search, found, previous, next] = document.querySelectorAll('#search, #found, #previous, #next');
const transcripts = [...document.querySelectorAll('.transcript')].map((frame, index) => ({
  frame,
  index,
  list: frame.querySelector('ol'),
}));
/** The search as a pattern, or null. */
let wanted = null;
/** The steps that match, in the page's order. Each has its `transcript`, its `position` and its `first` match. */
let hits = [];
let matchCount = 0;
let currentMatch = 0;
/** Puts the page back as it was before the search. Null while there is none. */
let restorePage = null;

/** A step is one thing that happened: `{kind, label, time, text}`, and for a tool call its `hint` and `result`. */
function stepsOf(transcript) {
  transcript.steps ??= parse(document.querySelector(`#lines-${transcript.index}`)?.textContent);
  return transcript.steps;
}

function newStep(kind, label, content) {
  return { kind, label, text: textOf(content) };
}

function parse(lines) {
  if (lines === undefined) return [newStep('note', 'Note', 'This transcript is not in the page.')];
  const calls = new Map();
  return lines.split('\n').flatMap((line) => {
    try {
      const entry = JSON.parse(line);
      return stepsIn(entry, calls).map((step) => Object.assign(step, { time: Date.parse(entry.time) }));
    } catch {
      // A run that was killed may leave half a line.
      return line.trim() ? [newStep('note', 'Unreadable', line)] : [];
    }
  });
}

function stepsIn(entry, calls) {
  if (entry.type === 'start')
    return [newStep('system', 'System', `${entry.system}\n\nTools: ${entry.tools.join(', ')}`)];
  if (entry.type === 'note') return [newStep('note', 'Note', entry.text)];
  if (entry.type === 'end') return [newStep('note', 'End', entry.outcome)];
  const blocks = typeof entry.content === 'string' ? [{ type: 'text', text: entry.content }] : entry.content;
  return blocks.flatMap((block) => stepIn(block, entry.type, calls) ?? []);
}

function stepIn(block, speaker, calls) {
  if (block.type === 'tool_use') {
    const hint = Object.values(block.input).find((value) => typeof value === 'string') ?? '';
    calls.set(block.id, { kind: 'tool', label: String(block.name), hint, text: fieldsOf(block.input) });
    return calls.get(block.id);
  }
  if (block.type === 'tool_result' && calls.has(block.tool_use_id)) {
    Object.assign(calls.get(block.tool_use_id), { result: textOf(block.content), failed: block.is_error });
    return null;
  }
  if (/thinking$/.test(block.type)) return block.thinking ? newStep('thinking', 'Thinking', block.thinking) : null;
  return speaker === 'user' ? newStep('user', 'Prompt', block) : newStep('agent', 'Agent', block);
}

function textOf(content = '') {
  if (typeof content === 'string') return content;
  if (Array.isArray(content)) return content.map((block) => textOf(block)).join('\n');
  return typeof content?.text === 'string' ? content.text : JSON.stringify(content);
}

/** A call's arguments, with files and commands as they were typed and not as JSON strings. */
function fieldsOf(value, name = '') {
  if (typeof value !== 'object' || value === null) return `${name}:${/\n/.test(value) ? '\n' : ' '}${value}`;
  return Object.entries(value)
    .map(([key, inner]) => fieldsOf(inner, name ? `${name}.${key}` : key))
    .join('\n');
}

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

const spelledOut = (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Text and matches in turn, beginning and ending with text. */
function splitAtMatches(raw) {
  const text = raw.replace(/\p{Bidi_Control}/gu, spelledOut);
  const pieces = wanted ? text.split(wanted) : [text];
  const rest = pieces.splice(2 * MOST_MARKS);
  return rest.length > 0 ? [...pieces, rest.join('')] : pieces;
}

/** The text as nodes, with the search's matches marked. */
function marked(text) {
  return splitAtMatches(text).map((piece, index) => (index % 2 ? element('mark', '', piece) : piece));
}

function matchesIn({ label, text, result = '' }) {
  return [label, text, result].reduce((sum, part) => sum + (splitAtMatches(part).length - 1) / 2, 0);
}

function folded(step, label) {
  const failed = step.failed ? [element('span', 'badge bad', 'error')] : [];
  const preview = (step.hint?.replaceAll('\n', ' ⏎ ') || step.text).slice(0, PREVIEW_CHARACTERS);
  const line = element('span', 'preview', ...marked(preview));
  const count = element('span', 'badge hits', (wanted && step.matches) || '');
  const details = element('details', '', element('summary', '', label, line, ...failed, count));
  const fill = () => {
    for (const text of [step.text, step.result].filter(Boolean)) {
      details.append(Object.assign(element('pre', '', ...marked(text)), { tabIndex: 0 }));
    }
  };
  details.addEventListener('toggle', fill, { once: true });
  return details;
}

function draw(step, startTime) {
  const seconds = Math.round((step.time - startTime) / 1000);
  const clock = seconds >= 0 ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}` : '';
  const label = element('b', 'label', ...marked(step.label));
  const folds = step.kind === 'tool' || step.kind === 'system' || step.text.length > FOLD_PAST;
  const body = folds ? folded(step, label) : element('div', 'said', label, element('p', '', ...marked(step.text)));
  return element('li', step.kind, element('span', 'clock', clock), body);
}

/** Draws all of a transcript, so that a match stands among the steps around it. */
function unfold(transcript) {
  const { frame, list } = transcript;
  const steps = stepsOf(transcript);
  frame.open = true;
  if (!list.firstChild) list.append(...steps.map((step) => draw(step, steps[0].time)));
}

/** A search is an entry of the browser's history, so that Back ends it. */
function beginSearch() {
  if (restorePage) return;
  const [top, focused] = [scrollY, document.activeElement];
  const before = transcripts.map(({ frame, list }) => [frame.open, [...list.children]]);
  history.pushState(null, '');
  restorePage = () => {
    for (const [index, [open, items]] of before.entries()) {
      transcripts[index].frame.open = open;
      transcripts[index].list.replaceChildren(...items);
    }
    search.blur();
    focused.focus({ preventScroll: true });
    scrollTo(0, top);
  };
}

function endSearch() {
  if (!restorePage) return;
  search.value = '';
  find('');
  restorePage();
  restorePage = null;
}

function find(text) {
  wanted = text ? new RegExp(`(${text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')})`, 'i') : null;
  [hits, matchCount] = [[], 0];
  for (const transcript of transcripts) {
    const before = matchCount;
    for (const [position, step] of wanted ? stepsOf(transcript).entries() : []) {
      step.matches = matchesIn(step);
      if (step.matches > 0) hits.push({ transcript, position, first: matchCount });
      matchCount += step.matches;
    }
    transcript.frame.open = false;
    transcript.frame.querySelector('.hits').textContent = matchCount - before || '';
    transcript.list.replaceChildren();
  }
  for (const button of [previous, next]) button.hidden = matchCount === 0;
  found.value = wanted ? 'No match' : '';
  goToMatch(0);
}

/** Draws, unfolds and scrolls to a match. The numbers wrap around. */
function goToMatch(number) {
  if (matchCount === 0) return;
  currentMatch = (number + matchCount) % matchCount;
  const { transcript, position, first } = hits.findLast((hit) => hit.first <= currentMatch);
  unfold(transcript);
  const item = transcript.list.children[position];
  const fold = item.querySelector('details');
  // The browser sends its own toggle event too late for the mark to be there.
  if (fold) Object.assign(fold, { open: true }).dispatchEvent(new Event('toggle'));
  document.querySelector('mark.current')?.classList.remove('current');
  const mark = item.querySelectorAll('mark:not(.preview *)')[currentMatch - first];
  mark.classList.add('current');
  mark.scrollIntoView({ block: 'center' });
  found.value = `${currentMatch + 1} of ${matchCount}`;
}

/** A link unfolds what it leads to. */
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  const transcript = transcripts.find(({ frame }) => frame === target);
  if (transcript) unfold(transcript);
  else if (target?.matches('details')) target.open = true;
}

/** The page may have been unzipped anywhere, so only the browser knows which folder to replay. */
function nameOwnFolder(button) {
  const folder = decodeURIComponent(new URL('.', location.href).pathname);
  const command = `refuter replay '${folder.replaceAll("'", "'\\''")}'`;
  button.dataset.copy = JSON.stringify(command);
  button.closest('figure').querySelector('pre').textContent = command;
}

/** Each copy button holds its text as JSON. */
async function copy(button) {
  try {
    await navigator.clipboard.writeText(JSON.parse(button.dataset.copy));
    button.textContent = 'Copied';
  } catch {
    getSelection().selectAllChildren(button.closest('figure').querySelector('pre'));
    button.textContent = 'Selected: copy it by hand';
  }
  setTimeout(() => {
    button.textContent = 'Copy';
  }, SHOW_COPIED_MS);
}

for (const button of document.querySelectorAll('[data-copy]')) button.addEventListener('click', () => copy(button));
if (location.protocol === 'file:')
  document.querySelectorAll('[aria-label$="replays this folder"]').forEach(nameOwnFolder);
for (const one of transcripts) one.frame.addEventListener('toggle', () => one.frame.open && unfold(one));
search?.addEventListener('input', () => {
  beginSearch();
  find(search.value.trim());
});
search?.addEventListener('keydown', ({ key, shiftKey }) => {
  if (key === 'Enter') goToMatch(currentMatch + (shiftKey ? -1 : 1));
});
previous?.addEventListener('click', () => goToMatch(currentMatch - 1));
next?.addEventListener('click', () => goToMatch(currentMatch + 1));
addEventListener('popstate', endSearch);
addEventListener('click', ({ target }) => {
  const link = target.closest('a[href^="#"]');
  if (!link) return;
  endSearch();
  reveal(link.hash);
});
addEventListener('keydown', (event) => {
  if (event.key === 'Escape' && restorePage) {
    event.preventDefault();
    endSearch();
    history.back();
  } else if (event.key === '/' && search && event.target !== search) {
    event.preventDefault();
    beginSearch();
    search.focus();
  }
});
reveal(location.hash);
