import type { Job } from './services.ts'

/** `media.status` */
export interface MediaStatus {
  /** The model of each service that is set up. */
  readonly services: Readonly<Record<Job, string | null>>
  readonly modlens: boolean
  /** Of received and generated files. */
  readonly keptBytes: number
}

/** `media.send`. `path` is absolute, and `to` is `owner` unless given. */
export interface MediaSendInput {
  readonly to?: string | undefined
  readonly path: string
}

export interface MediaSendOutput {
  /** How many chats it is on its way to. */
  readonly chats: number
  /** How many could not take it, as their platform's limit is lower. If none can, the call fails. */
  readonly failed: number
}
