// Workflows as plain data, and their expressions as a pull request would see them.
import { data, Evaluator, Lexer, Parser } from '@actions/expressions';
import { isMapping, isSequence, NoOperationTraceWriter, parseWorkflow } from '@actions/workflow-parser';
import { parseAction } from '@actions/workflow-parser/actions/action-parser';
import type { TemplateToken } from '@actions/workflow-parser/templates/tokens/template-token';
import { Field, yaml } from '../repository/formats.ts';
import { globsIn } from '../repository/layout.ts';
import { secretMark, UNKNOWN } from './job.ts';

const CONTEXTS = 'github runner env matrix strategy inputs job secrets vars steps needs'.split(' ');
const EXPRESSION = /^\$\{\{(.*)\}\}$/s;
/** A value that only GitHub has, and whether the expression gives another to fall back on. */
const OUTSIDE_VALUE = /\b(secrets|vars|steps|needs)((?:\.[\w-]+)+)( *\|\|)?/g;
const REPOSITORY = /\bgithub\.(repository(?:_owner)?) *[!=]= *'([^']*)'/g;
/** An output that is set when there is less to do. Any other, such as a filter of paths gives, is taken to be set. */
const SAVES_WORK = /cache|hit|skip|exist|only/i;

export interface Scope {
  contexts: Record<string, unknown>;
  /** The repository's files, for `hashFiles`. */
  paths: string[];
}

export function withContexts(scope: Scope, contexts: Scope['contexts']): Scope {
  return { ...scope, contexts: { ...scope.contexts, ...contexts } };
}

export const workflowIn = (text: string): Field => parsedBy(parseWorkflow, text);
export const actionIn = (text: string): Field => parsedBy(parseAction, text);

/** Each string that holds expressions becomes one expression. What the parser does not know is passed over. */
function parsedBy(parse: typeof parseWorkflow, text: string): Field {
  // In a string of several lines, the parser would keep the indentation around an expression. JSON has no such strings.
  const content = JSON.stringify(yaml(text).value ?? {});
  const { value } = parse({ name: 'workflow', content }, new NoOperationTraceWriter());
  return new Field(value && dataOf(value));
}

function dataOf(token: TemplateToken): unknown {
  if (isMapping(token)) return Object.fromEntries([...token].map(({ key, value }) => [String(key), dataOf(value)]));
  if (isSequence(token)) return [...token].map(dataOf);
  return 'value' in token ? token.value : String(token);
}

/** The field with its expressions evaluated, at any depth. Secrets, and what only a run can tell, leave marks. */
export function evaluated(field: Field, scope: Scope): Field {
  const { value } = field;
  if (Array.isArray(value)) return new Field(field.items.map((item) => evaluated(item, scope).value));
  if (field.keys.length > 0)
    return new Field(Object.fromEntries(field.entries.map(([key, each]) => [key, evaluated(each, scope).value])));
  if (!field.text.includes('${{')) return field;
  const markOf = (context: string, path: string[], hasFallback: boolean): string =>
    hasFallback ? '' : context === 'secrets' ? secretMark(path.join('_')) : UNKNOWN;
  const result = evaluate(EXPRESSION.exec(field.text)?.[1] ?? '', scope, markOf);
  return new Field(result ? JSON.parse(JSON.stringify(result, data.replacer)) : UNKNOWN);
}

export function textOf(field: Field, scope: Scope): string {
  return String(evaluated(field, scope).value ?? '');
}

/** A mapping of texts, such as `env` or `with`. */
export function textsOf(field: Field, scope: Scope): Record<string, string> {
  return Object.fromEntries(evaluated(field, scope).entries.map(([name, { value }]) => [name, String(value ?? '')]));
}

/** Whether an `if` holds where all before it has passed, and there are no secrets. */
export function holds(condition: Field, scope: Scope): boolean {
  const text = String(condition.value ?? '').trim();
  const guess = (context: string, path: string[]): string => {
    if (context === 'secrets' || context === 'vars') return '';
    return path[1] === 'outputs' ? (SAVES_WORK.test(path.join()) ? '' : 'true') : 'success';
  };
  return !text || evaluate(`!!(${EXPRESSION.exec(text)?.[1] ?? text})`, scope, guess)?.coerceString() === 'true';
}

type StandIn = (context: string, path: string[], hasFallback: boolean) => string;

/** Null where the expression is wrong, or works on a value that is not known. */
function evaluate(source: string, { contexts, paths }: Scope, standIn: StandIn): data.ExpressionData | null {
  const all: Record<string, unknown> = { ...Object.fromEntries(CONTEXTS.map((name) => [name, {}])), ...contexts };
  for (const [, context = '', dotted = '', fallback] of source.matchAll(OUTSIDE_VALUE)) {
    const path = dotted.split('.').slice(1);
    if (new Field(contexts).at(context, ...path).exists) continue;
    all[context] = withValueAt(all[context], path, standIn(context, path, Boolean(fallback)));
  }
  // A workflow that asks which repository it is in names its own.
  for (const [, key = '', name] of source.matchAll(REPOSITORY)) all.github = withValueAt(all.github, [key], name);

  const hashFiles = (...globs: data.ExpressionData[]): data.ExpressionData =>
    new data.StringData(
      paths.some(
        globsIn(
          '',
          globs.map((glob) => glob.coerceString()),
        ),
      )
        ? '0'
        : '',
    );
  const statuses = Object.entries({ success: true, always: true, failure: false, cancelled: false });
  const functions = [
    ...statuses.map(([name, value]) => ({ name, call: () => new data.BooleanData(value) })),
    { name: 'hashfiles', call: hashFiles },
  ].map((each) => ({ ...each, minArgs: 0, maxArgs: 255 }));
  try {
    const expression = new Parser(new Lexer(source).lex().tokens, CONTEXTS, functions).parse();
    const byName = new Map(functions.map((each) => [each.name, each]));
    return new Evaluator(expression, JSON.parse(JSON.stringify(all), data.reviver), byName).evaluate();
  } catch {
    return null;
  }
}

function withValueAt(object: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  return { ...(object as object), [key]: withValueAt(new Field(object).at(key).value, rest, value) };
}
