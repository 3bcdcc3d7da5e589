/** The hook's reply to the plugin's `skilltrust:survey` event. All fields but `names` hold directories. */
export interface Inventory {
  /** The names of the untrusted skills outside plugins. */
  readonly names: readonly string[];
  readonly installed: readonly string[];
  /** Plugins whose own files are not trusted. */
  readonly untrusted: readonly string[];
  /** No plugin may load from these. */
  readonly refused: readonly string[];
}

/** Claude Code saves long output under `tool-results`, and background output under `tasks`. */
export const SAVED_OUTPUT_PATTERN = /[\\/](?:tool-results[\\/]|tasks[\\/][\w-]+\.output$)/;
