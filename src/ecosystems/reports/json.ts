import * as z from 'zod/v4';
import { addTest, BadReport, type Report, type TestCase, type TestStatus } from './report.ts';

const JEST_TEST = z.object({
  // jest passes on whatever a test was given as its title.
  title: z.coerce.string(),
  ancestorTitles: z.array(z.coerce.string()).default([]),
  status: z.string(),
  failureMessages: z.array(z.string().nullable()).nullish(),
  invocations: z.number().optional(),
});

const JEST = z.object({
  wasInterrupted: z.boolean().optional(),
  testResults: z.array(
    z.object({
      name: z.string().default(''),
      status: z.string().optional(),
      message: z.string().nullish(),
      assertionResults: z.array(JEST_TEST),
    }),
  ),
});

const MOCHA_TESTS = z.array(
  z.object({
    fullTitle: z.string(),
    file: z.string().nullish(),
    currentRetry: z.number().optional(),
    err: z.object({ message: z.coerce.string().optional() }).optional(),
  }),
);

const MOCHA = z.object({ stats: z.object({}), passes: MOCHA_TESTS, failures: MOCHA_TESTS, pending: MOCHA_TESTS });

/** Reads the JSON of jest, vitest or mocha. */
export function readJson(text: string): Report {
  const document = parse(text);
  const jest = JEST.safeParse(document).data;
  if (jest) return fromJest(jest);
  const mocha = MOCHA.safeParse(document).data;
  if (mocha) return fromMocha(mocha);
  throw new BadReport('is JSON, but not that of jest, vitest or mocha');
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new BadReport('is truncated or malformed JSON');
  }
}

function fromJest(report: z.infer<typeof JEST>): Report {
  const tests: TestCase[] = [];
  for (const { name: scope, status: fileStatus, message, assertionResults } of report.testResults) {
    const place = { scope, ...(scope && { file: scope }) };
    for (const { title, ancestorTitles, status, failureMessages, invocations = 1 } of assertionResults) {
      const failure = failureMessages?.[0] ?? undefined;
      addTest(tests, {
        name: [...ancestorTitles, title].filter(Boolean).join(' '),
        ...place,
        status: status === 'passed' || status === 'failed' ? status : 'skipped',
        message: failure,
        retried: status === 'passed' && (invocations > 1 || failure !== undefined),
      });
    }
    if (fileStatus === 'failed' && !assertionResults.some((test) => test.status === 'failed')) {
      addTest(tests, { name: scope, ...place, status: 'failed', message: message ?? undefined, wholeScope: true });
    }
  }
  return { tests, ...(report.wasInterrupted && { whyIncomplete: 'the run was interrupted' }) };
}

function fromMocha({ passes, failures, pending }: z.infer<typeof MOCHA>): Report {
  const tests: TestCase[] = [];
  const add = (status: TestStatus, entries: z.infer<typeof MOCHA_TESTS>) => {
    for (const { fullTitle, file, err, currentRetry = 0 } of entries) {
      const retried = status === 'passed' && currentRetry > 0;
      const place = { scope: file ?? '', ...(file && { file }) };
      addTest(tests, { name: fullTitle, ...place, status, message: err?.message, retried });
    }
  };
  add('passed', passes);
  add('failed', failures);
  add('skipped', pending);
  return { tests };
}
