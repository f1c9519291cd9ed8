import { SaxesParser } from 'saxes';
import { JUnitReader } from './junit.ts';
import { BadReport, type ElementReader, type Report } from './report.ts';
import { TrxReader } from './trx.ts';

/** Runners copy a test's output into the report, terminal escapes included, which XML forbids. */
const CONTROL_CHARACTER = /disallowed character\.|malformed character entity/;

/** Reads JUnit XML or TRX, as it streams by. */
export async function readXml(chunks: AsyncIterable<string> | Iterable<string>): Promise<Report> {
  const parser = new SaxesParser();
  let reader: ElementReader | undefined;
  parser.on('error', (error) => {
    if (!CONTROL_CHARACTER.test(error.message))
      throw new BadReport(`is truncated or malformed XML (line ${parser.line})`);
  });
  parser.on('opentag', ({ name, attributes }) => {
    reader ??= readerFor(name);
    reader.open(name, attributes);
  });
  parser.on('text', (text) => reader?.text(text));
  parser.on('cdata', (text) => reader?.text(text));
  parser.on('closetag', ({ name }) => reader?.close(name));

  let begun = false;
  for await (const chunk of chunks) {
    parser.write(begun ? chunk : chunk.trimStart());
    begun = true;
  }
  parser.close();
  return reader?.report ?? { tests: [] };
}

function readerFor(root: string): ElementReader {
  if (root === 'TestRun') return new TrxReader();
  if (root === 'testsuites' || root === 'testsuite') return new JUnitReader();
  throw new BadReport('is XML, but neither JUnit nor TRX');
}
