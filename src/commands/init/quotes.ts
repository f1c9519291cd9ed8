import { parseDocument, visit } from 'yaml';

/**
 * The YAML with only the quotes that it needs, of the kind that the team's own files use most. A test script may check
 * every file with a formatter, and would then fail on the one that Refuter wrote.
 */
export function quotedLike(ownFiles: string[], yaml: string): string {
  const count = (quote: string): number => ownFiles.join('\n').split(new RegExp(`(?:: |- |\\[)${quote}`)).length;
  const document = parseDocument(yaml);
  visit(document, {
    Scalar(_, scalar) {
      if (scalar.type === 'QUOTE_DOUBLE') scalar.type = 'PLAIN';
    },
  });
  return document.toString({ singleQuote: count("'") > count('"'), lineWidth: 0, flowCollectionPadding: false });
}
