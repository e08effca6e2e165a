/** `memes.sample` */
export interface MemesSampleInput {
  readonly count?: number | undefined
}

export interface MemesSampleOutput {
  readonly total: number
  /** `preview` is a small `data:` URL. It is missing if the picture cannot be read. */
  readonly memes: readonly { readonly caption: string; readonly preview: string | null }[]
}
