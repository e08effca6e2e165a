export interface Picture {
  readonly data: Uint8Array
  readonly mediaType: string
}

export type MediaPort = Record<string, never>
