// Adds to a YAML file that a person wrote. Where new lines are enough, the old ones stay as they are. Otherwise the file is
// printed again, which keeps its values and comments but not its spacing.
import { type Document, isCollection, isMap, isNode, isSeq, LineCounter, parseDocument, Scalar, stringify } from 'yaml';
import { asSeen } from '../../core/settings/yaml.ts';

const STYLE = { lineWidth: 0, flowCollectionPadding: false };

/** An item of a list, under a comment. Neither may hold a line break. */
export function commented(item: string, comment: string): Scalar {
  return Object.assign(new Scalar(item), { commentBefore: ` ${comment}` });
}

/** Sets a key of the mapping at `path`. */
export function setKey(text: string, path: (string | number)[], key: string, value: unknown): string {
  const { document, insertInto } = open(text);
  const mapping = document.getIn(path, true);
  const isNew = !isMap(mapping) || !(mapping.flow || mapping.has(key));
  if (isNew) return insertInto(mapping, { [key]: value });

  const [old, node] = [mapping.get(key, true), document.createNode(value)];
  node.commentBefore = [old?.commentBefore, old?.comment].filter(Boolean).join('\n') || undefined;
  mapping.set(key, node);
  return print(document, text);
}

/** Adds to the list under a key. Where the file gives its `present` items as text, they become a list first. */
export function addItems(text: string, key: string, present: unknown[], items: unknown[]): string {
  const { document, insertInto } = open(text);
  const list = document.get(key, true);
  if (!isSeq(list)) return setKey(text, [], key, [...present, ...items]);
  if (items.length === 0) return text;
  if (!list.flow) return insertInto(list, items);
  for (const item of items) list.add(document.createNode(item));
  list.flow = false;
  return print(document, text);
}

function open(text: string): { document: Document; insertInto(block: unknown, addition: object): string } {
  const lineCounter = new LineCounter();
  // `asSeen` keeps each line in its place, so the line numbers hold for the text itself.
  const document: Document = parseDocument(asSeen(text), { schema: 'failsafe', lineCounter, keepSourceTokens: true });

  function insertInto(block: unknown, addition: object): string {
    const lines = text.split(/(?<=\n|\r(?!\n))/);
    const token = isCollection(block) ? block.srcToken : undefined;
    const indent = ' '.repeat(token && 'indent' in token ? token.indent : 0);
    const endsWithFile = block === document.contents && !document.directives?.docEnd;
    const end = isNode(block) && !endsWithFile ? block.range?.[1] : undefined;
    const count = end ? lineCounter.linePos(end - 1).line : lines.length;
    const before = lines.slice(0, count).join('');
    const added = `${/[^\r\n]$/.test(before) ? '\n' : ''}${stringify(addition, STYLE).replace(/^(?=.)/gm, indent)}`;
    return before + withLineEndsOf(text, added) + lines.slice(count).join('');
  }
  return { document, insertInto };
}

function print(document: Document, original: string): string {
  return withLineEndsOf(original, document.toString(STYLE));
}

function withLineEndsOf(original: string, text: string): string {
  return text.replaceAll('\n', /\r\n?/.exec(original)?.[0] ?? '\n');
}
