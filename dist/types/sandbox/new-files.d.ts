export interface NewFile {
    path: string;
    content: string;
}
/** A file cannot be added where it was asked for. */
export declare class PathTaken extends Error {
}
/** Throws unless every path is free in the tree, and reached through real folders alone. */
export declare function requireFreePaths(tree: string, files: NewFile[]): Promise<void>;
export declare function addFiles(folder: string, files: NewFile[]): Promise<void>;
