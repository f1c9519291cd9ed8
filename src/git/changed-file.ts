export interface ChangedFile {
  /** Its path on head; for a deleted file, on base. */
  path: string;
  /** Its path on base, which differs from `path` after a rename. */
  basePath: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  kind: 'text' | 'binary' | 'symlink' | 'submodule';
  addedLines: number;
  deletedLines: number;
  /** Its part of the unified diff, headers included. */
  patch: string;
}
