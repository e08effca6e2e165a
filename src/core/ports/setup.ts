/** Where the default model's key is. `name` is its name among dsh's credentials. */
export type KeyPlace =
  | { readonly found: 'environment' | 'nowhere'; readonly name: string }
  | { readonly found: 'file'; readonly name: string; readonly file: string }
  /** A provider whose key, if it has one, dsh keeps in a way of its own. */
  | { readonly found: 'provider'; readonly name: string }

export interface SetupState {
  readonly platforms: readonly string[]
  /** The top-level keys of the config. */
  readonly sections: readonly string[]
}

export interface Applied {
  /** The folder with the files as they were, unless there were none. */
  readonly backup?: string | undefined
}

/** Changes the default model of the whole dsh, as its own Settings page does. */
export interface SetupPort {
  key(): Promise<KeyPlace>
  /** The files of dsh that a change of model may write. */
  files(): string[]
  useDeepSeek(choice: { key?: string | undefined; model?: string | undefined }): Promise<void>
  useEndpoint(choice: { url: string; model: string; key?: string | undefined }): Promise<void>
}
