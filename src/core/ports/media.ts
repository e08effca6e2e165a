export interface Picture {
  readonly data: Uint8Array
  readonly mediaType: string
  /** The line that goes before it. */
  readonly label: string
  /** Words in its place, for a model that cannot see. Never rejects. */
  describe(): Promise<string>
}

export type Eyes = (picture: Pick<Picture, 'data' | 'mediaType'>, text: string, signal: AbortSignal) => Promise<string>

export interface Meme {
  readonly path: string
  readonly caption: string
}

/** dsh keeps one copy of each distinct picture, for all sessions, and never removes it. */
export interface PictureCopies {
  /** The id that dsh gives or would give to a picture, and whether it has a copy already. */
  find(data: Uint8Array): { readonly id: string; readonly exists: boolean }
  /** Hears of each picture that enters any session's history, and of each session that begins as a fork of another. */
  watch(watcher: { used(id: string, sessionId: string): void; forked(from: string, into: string): void }): void
  /** Does nothing on a host that keeps them some other way. */
  remove(id: string): void
}

export interface MediaPort {
  readonly copies: PictureCopies
  /** What dsh takes in a message. */
  pictureBounds(): { readonly side: number; readonly bytes: number }
  /**
   * A way to put a question about a picture to a model that can see, if the bot's own provider has one. No other
   * provider is shown people's pictures unasked.
   */
  eyes(): Promise<Eyes | undefined>
  /** From the dsh-meme plugin. None if it is not installed. */
  memes(search: { readonly query?: string; readonly tag?: string; readonly limit: number }): Meme[]
}
