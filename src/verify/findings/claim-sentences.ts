/**
 * Which of a claim's words are new to a finding. The finding keeps a hash of each sentence that a challenger has
 * seen with it, since the claim itself would not fit in the comment.
 */
import { createHash } from 'node:crypto';
import { isQuotedFrom } from './evidence.ts';

const SENTENCE_END = /(?<=[.!?])\s+|\n/;
const WORD = /[\p{L}\p{N}]+|[<>=+]|-(?=\d)/gu;
const HASH_CHARACTERS = 6;

export function sentenceHashes(claim: string, seen: string[] = []): string[] {
  return [...new Set([...seen, ...sentencesOf(claim).map(hashOf)])];
}

/** Case, spacing, punctuation and the order of sentences make nothing new. */
export function newSentences(claim: string, seen: string[]): string[] {
  const known = new Set(seen);
  return sentencesOf(claim).filter((sentence) => !known.has(hashOf(sentence)));
}

/** Whether some of the quote stands in a new sentence, and in no old one. */
export function quotesNewWords(quote: string, claim: string, seen: string[]): boolean {
  const added = new Set(newSentences(claim, seen));
  const sentences = sentencesOf(claim);
  return newSentences(quote, seen).some((part) => {
    const holders = sentences.filter((sentence) => wordsOf(sentence).includes(wordsOf(part)));
    return holders.length > 0 && holders.every((sentence) => added.has(sentence));
  });
}

/** Whether the text still has these words, however it is punctuated now. */
export function stillSays(text: string, quote: string): boolean {
  return isQuotedFrom(text, quote) || ` ${wordsOf(text)} `.includes(` ${wordsOf(quote)} `);
}

/** A new sentence that keeps three quarters of a promise's words. A mended typo or another preposition withdraws nothing. */
export function rewordingOf(promise: string, claim: string, seen: string[]): string | undefined {
  const words = wordsOf(promise).split(' ');
  return newSentences(claim, seen).find((sentence) => {
    const present = new Set(wordsOf(sentence).split(' '));
    return words.filter((word) => present.has(word)).length >= 0.75 * words.length;
  });
}

function sentencesOf(text: string): string[] {
  return text
    .split(SENTENCE_END)
    .map((sentence) => sentence.trim())
    .filter(wordsOf);
}

function wordsOf(sentence: string): string {
  return sentence.toLowerCase().match(WORD)?.join(' ') ?? '';
}

function hashOf(sentence: string): string {
  return createHash('sha256').update(wordsOf(sentence)).digest('base64url').slice(0, HASH_CHARACTERS);
}
