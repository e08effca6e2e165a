import type { Delivery } from '../../core/outbox/deliveries.ts'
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
  /** If no chat can take the file, the call fails. */
  readonly deliveries: readonly Delivery[]
}
