import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRule } from '../../src/agents/definitions/grant.ts';
import { configOf } from '../../src/agents/mcp/config.ts';
import { Secrets } from '../../src/core/secrets.ts';
import { excerpt } from '../../src/core/truncate.ts';
import { propertyRuns } from '../support/properties.ts';

const madeOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces) });

test("a tool's rule gives back its scope, whatever parentheses that holds", () => {
  const readsBack = (scope) => {
    expect(parseRule(` Bash (git${scope})`)).toEqual({ tool: 'Bash', scope: `git${scope}`.trim() });
  };
  fc.assert(fc.property(madeOf(...'a ():*,'), readsBack), propertyRuns);
});

test("no nesting of variables gives a server the gate's own key", async () => {
  const env = { ANTHROPIC_API_KEY: 'the-key', POINTER: ['$', '{ANTHROPIC_API_KEY}'].join('') };
  const withholds = async (url) => {
    const config = configOf({ name: 'notes', config: { url } }, null, env, new Secrets());
    expect(await config.then(JSON.stringify, String)).not.toContain('the-key');
  };
  const url = madeOf('${', '}', ':-', '$', '{', 'UNSET', ...Object.keys(env).flatMap((name) => [name, `\${${name}}`]));
  await fc.assert(fc.asyncProperty(url, withholds), propertyRuns);
});

test('a clipped text fits, and accounts for every character', () => {
  const accounts = (text, most) => {
    const clipped = excerpt(text, most);
    const [start, cut = '0', end = ''] = clipped.split(/ \[\.\.\. (\d+) characters cut \.\.\.\] /);
    expect(clipped.isWellFormed()).toBe(true);
    expect(clipped.length).toBeLessThanOrEqual(most);
    expect(start + text.substr(start.length, Number(cut)) + end).toBe(text);
  };
  const text = fc.string({ unit: 'binary', maxLength: 400, size: 'max' });
  fc.assert(fc.property(text, fc.integer({ min: 50, max: 400 }), accounts), propertyRuns);
});
