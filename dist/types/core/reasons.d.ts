export declare const INCONCLUSIVE_REASONS: readonly ['no-model', 'model-error', 'budget', 'timeout', 'no-verdict', 'bad-evidence', 'disputed', 'unverifiable', 'no-sandbox', 'setup-failed', 'no-tests', 'not-tested', 'not-exercised', 'tests-unreadable', 'stale-base', 'too-large', 'error'];
export type InconclusiveReason = (typeof INCONCLUSIVE_REASONS)[number];
