/** What a tool call would do to files. Paths are absolute, with globs expanded. */

/** The files that a recursive command visits. An omitted field means no restriction. */
export interface SearchScope {
  readonly roots: readonly string[];
  /** The working directory, which printed paths may be relative to. */
  readonly cwd: string;
  /** Globs, one of which a file's name must match. */
  readonly includedNames?: readonly string[];
  /** Globs for the paths that it skips, as the command spells them. */
  readonly excludedPaths?: readonly string[];
  readonly skipsHidden?: boolean;
  readonly maxDepth?: number;
  /** A regular expression that a file must match, in any dialect. */
  readonly pattern?: string;
  /** It follows links to directories, and so may leave `roots`. */
  readonly followsLinks?: boolean;
}

export interface Search extends SearchScope {
  /**
   * - `lines`: it prints whole lines of the files, which a filter can recognize.
   * - `opaque`: it transforms, stores or runs their content.
   * - `copy`: it copies or links them unchanged.
   * - `unknown`: its paths are computed at run time, so it only might print lines from `roots`.
   */
  readonly use: "lines" | "opaque" | "copy" | "unknown";
  /** Saves the walk of `roots` that finds the nested skills which the agent has not loaded. */
  readonly ignoresNestedSkills?: boolean;
}

export interface FileAccess {
  /** A directory here also stands for the skills that it contains outside hidden subdirectories. */
  readonly reads?: readonly string[];
  /** A directory here, such as a working directory, stands only for itself. */
  readonly opens?: readonly string[];
  readonly writes?: readonly string[];
  /** Deleted or moved, with all descendants. */
  readonly removes?: readonly string[];
  readonly searches?: readonly Search[];
  /** The directories in which git runs. */
  readonly gitDirectories?: readonly string[];
  /** Relative paths or globs that it opens, in a directory that is known only at run time. */
  readonly unanchoredPaths?: readonly string[];
  /** It runs a skilltrust command that changes trust. */
  readonly changesTrust?: boolean;
}
