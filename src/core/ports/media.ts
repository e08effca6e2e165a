export interface Picture {
  readonly data: Uint8Array
  readonly mediaType: string
  /** The line that goes before it. */
  readonly label: string
  /** Words in its place, for a model that cannot see. Never rejects. */
  describe(): Promise<string>
}

export interface Meme {
  readonly path: string
  readonly caption: string
}

export interface MediaPort {
  /** What dsh takes in a message. */
  pictureBounds(): { readonly side: number; readonly bytes: number }
  /** From the dsh-meme plugin. None if it is not installed. */
  memes(search: { readonly query?: string; readonly tag?: string; readonly limit: number }): Meme[]
}
