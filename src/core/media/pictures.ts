import { Turnstile } from '../queues.ts'
import { inWorker } from '../worker.ts'

export interface Bounds {
  readonly side: number
  readonly bytes: number
  /** Other formats are converted to PNG or JPEG. */
  readonly types: readonly string[]
}

export interface Fitted {
  readonly data: Uint8Array
  readonly mediaType: string
}

export type Job =
  { readonly path: string; readonly bounds: Bounds } | { readonly width: number; readonly height: number }

export const PNG_OR_JPEG = ['image/png', 'image/jpeg'] as const

const TIMEOUT_MS = 60_000

/** One at a time: a decoded photo is hundreds of megabytes. */
const turnstile = new Turnstile()

function run(job: Job): Promise<Fitted> {
  const convert = (): Promise<Fitted> => inWorker('picture', job, AbortSignal.timeout(TIMEOUT_MS))
  return turnstile.pass(new AbortController().signal, convert)
}

/** The picture within `bounds`, byte for byte if it is already. Rejects if it is damaged. */
export const fitPicture = (path: string, bounds: Bounds): Promise<Fitted> => run({ path, bounds })

/** A play button on a dark ground, to stand for a video. */
export const poster = (width: number, height: number): Promise<Fitted> => run({ width, height })
