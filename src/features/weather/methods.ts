import type { TimeOfDay } from '../../core/text/times.ts'

export interface Place {
  readonly name: string
  readonly latitude: number
  readonly longitude: number
}

/** One chat's morning weather. */
export interface Morning extends TimeOfDay {
  readonly on: boolean
  readonly place?: Place
  /** Who set it last. The time is in their zone. */
  readonly contactId: number | null
}

/** `weather.list` */
export type ListOutput = readonly (Morning & {
  readonly chatId: number
  readonly to: string
  readonly timeZone: string
})[]
