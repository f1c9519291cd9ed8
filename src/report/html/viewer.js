// Runs in report.html. A transcript is parsed when first needed and drawn a page at a time, always as text nodes.

const PAGE = 100;
const FOLD_PAST = 1500;
const MOST_MARKS = 200;
/** A search opens this many transcripts by itself. */
const MOST_OPENED = 5;

const search = document.querySelector('#search');
const transcripts = [...document.querySelectorAll('.transcript')].map((frame, index) => ({ frame, index }));
/** The search as a pattern, or null. */
let wanted = null;

/** A step is one thing that happened: `{kind, label, time, text}`, and for a tool call its `hint` and `result`. */
function stepsOf(transcript) {
  transcript.steps ??= parse(document.querySelector(`#lines-${transcript.index}`)?.textContent);
  return transcript.steps;
}

function parse(lines) {
  if (lines === undefined) return [{ kind: 'note', label: 'Note', text: 'This transcript is not in the page.' }];
  const calls = new Map();
  return lines.split('\n').flatMap((line) => {
    try {
      const entry = JSON.parse(line);
      return stepsIn(entry, calls).map((step) => Object.assign(step, { time: Date.parse(entry.time) }));
    } catch {
      // A run that was killed may leave half a line.
      return line.trim() ? [{ kind: 'note', label: 'Unreadable', text: line }] : [];
    }
  });
}

function stepsIn(entry, calls) {
  if (entry.type === 'start') {
    return [{ kind: 'system', label: 'System', text: `${entry.system}\n\nTools: ${entry.tools.join(', ')}` }];
  }
  if (entry.type === 'note') return [{ kind: 'note', label: 'Note', text: textOf(entry.text) }];
  if (entry.type === 'end') return [{ kind: 'note', label: 'End', text: textOf(entry.outcome) }];
  const blocks = typeof entry.content === 'string' ? [{ type: 'text', text: entry.content }] : entry.content;
  return blocks.flatMap((block) => stepIn(block, entry.type, calls) ?? []);
}

function stepIn(block, speaker, calls) {
  if (block.type === 'tool_use') {
    const hint = Object.values(block.input).find((value) => typeof value === 'string') ?? '';
    calls.set(block.id, { kind: 'tool', label: block.name, hint, text: fieldsOf(block.input) });
    return calls.get(block.id);
  }
  if (block.type === 'tool_result' && calls.has(block.tool_use_id)) {
    Object.assign(calls.get(block.tool_use_id), { result: textOf(block.content), failed: block.is_error });
    return null;
  }
  if (/thinking$/.test(block.type)) {
    return block.thinking ? { kind: 'thinking', label: 'Thinking', text: textOf(block.thinking) } : null;
  }
  return {
    kind: speaker === 'user' ? 'user' : 'agent',
    label: speaker === 'user' ? 'Given' : 'Agent',
    text: textOf(block),
  };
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

/** The text as nodes, with the search's matches marked. */
function marked(raw) {
  const text = raw.replace(
    /\p{Bidi_Control}/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  if (!wanted) return [text];
  const pieces = text.split(wanted);
  const first = pieces.splice(0, 2 * MOST_MARKS);
  return [...first.map((piece, index) => (index % 2 ? element('mark', '', piece) : piece)), pieces.join('')];
}

/** One line that stands for a folded step: where it matches, or else how it starts. */
function preview(step) {
  const text = (wanted && [step.text, step.result].find((part) => part && wanted.test(part))) || step.hint || step.text;
  const start = wanted ? Math.max(text.search(wanted) - 30, 0) : 0;
  return `${start > 0 ? '…' : ''}${text.slice(start, start + 240)}`;
}

function folded(step, label) {
  const failed = step.failed ? [element('span', 'badge bad', 'error')] : [];
  const line = element('span', 'preview', ...marked(preview(step)));
  const details = element('details', '', element('summary', '', label, line, ...failed));
  const fill = () => {
    for (const text of [step.text, step.result].filter(Boolean)) {
      const pane = details.appendChild(Object.assign(element('pre', '', ...marked(text)), { tabIndex: 0 }));
      pane.scrollTop = (pane.querySelector('mark')?.offsetTop ?? 0) - 60;
    }
  };
  details.addEventListener('toggle', fill, { once: true });
  return details;
}

function draw(step, startTime) {
  const seconds = Math.round((step.time - startTime) / 1000);
  const clock = seconds >= 0 ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}` : '';
  const label = element('b', 'label', step.label);
  const folds = step.kind === 'tool' || step.kind === 'system' || step.text.length > FOLD_PAST;
  const body = folds ? folded(step, label) : element('div', 'said', label, element('p', '', ...marked(step.text)));
  return element('li', step.kind, element('span', 'clock', clock), body);
}

function showPage(transcript, from) {
  const list = transcript.frame.querySelector('ol');
  const steps = transcript.hits ?? stepsOf(transcript);
  const items = steps.slice(from, from + PAGE).map((step) => draw(step, stepsOf(transcript)[0].time));
  list.append(...items);
  const left = steps.length - from - PAGE;
  if (left > 0) {
    const more = list.appendChild(element('li', 'more', element('button', '', `Show more (${left} left)`)));
    more.firstChild.addEventListener('click', () => {
      more.remove();
      Object.assign(showPage(transcript, from + PAGE), { tabIndex: -1 }).focus();
    });
  }
  return items[0];
}

function refresh(transcript) {
  const { frame } = transcript;
  if (frame.open && !frame.querySelector('li')) showPage(transcript, 0);
}

function find(text) {
  wanted = text ? new RegExp(`(${text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')})`, 'i') : null;
  const matches = (step) => [step.label, step.text, step.result ?? ''].some((part) => wanted.test(part));
  let [total, opened] = [0, 0];
  for (const transcript of transcripts) {
    const { frame } = transcript;
    transcript.hits = wanted && stepsOf(transcript).filter(matches);
    const hits = transcript.hits?.length ?? 0;
    total += hits;
    frame.hidden = wanted !== null && hits === 0;
    frame.open = hits > 0 && opened++ < MOST_OPENED;
    frame.querySelector('.hits').textContent = hits || '';
    frame.querySelector('ol').replaceChildren();
    refresh(transcript);
  }
  document.querySelector('#found').value = wanted ? `${total} matching ${total === 1 ? 'step' : 'steps'}` : '';
}

function reveal(hash) {
  const target = transcripts.find(({ frame }) => `#${frame.id}` === hash);
  if (!target) return;
  if (target.frame.hidden) {
    search.value = '';
    find('');
  }
  target.frame.open = true;
  refresh(target);
}

for (const transcript of transcripts) transcript.frame.addEventListener('toggle', () => refresh(transcript));
search?.addEventListener('input', () => find(search.value.trim()));
addEventListener('click', (event) => reveal(event.target.closest('a')?.hash));
addEventListener('keydown', (event) => {
  if (event.key !== '/' || !search || event.target === search) return;
  event.preventDefault();
  search.focus();
});
reveal(location.hash);
