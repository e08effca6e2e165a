// The types of `ctx.parley` and `ctx.weixin`. Shipped as `dsh-parley/api`, so this file imports nothing.

/**
 * - `sent`: the platform has accepted all of it.
 * - `held`: it is stored, and goes as soon as it can. Sending it again would show it twice.
 * - `uncertain`: it left, and the platform did not confirm it.
 * - `failed`: some or all of it will not arrive.
 */
export type DeliveryState = 'sent' | 'held' | 'uncertain' | 'failed'

export interface Delivery {
  /** `<account>:<id>` */
  readonly to: string
  readonly state: DeliveryState
  /** Such as `budget`, `quota`, `login`, `outage` or `chat-gone`. */
  readonly reason: string | null
}

/** Counts are of recipients. */
export interface PushResult extends Readonly<Record<DeliveryState, number>> {
  /** The recipients' ids on their platforms. */
  readonly targets: readonly string[]
  readonly deliveries: readonly Delivery[]
}

export interface SessionEntry {
  /** dsh's id for it. */
  readonly id: string
  readonly name: string
  readonly provider: string | null
  readonly model: string | null
  /** ISO 8601. */
  readonly createdAt: string
  readonly lastActiveAt: string
}

/** By a `to` that means the chat. */
export type SessionMap = Record<string, { readonly active: string; readonly sessions: readonly SessionEntry[] }>

/** A sentence in each of the bot's languages. */
export type Sentence = Readonly<Record<'en' | 'zh-TW' | 'zh-CN' | 'ja' | 'ko', string>>

export interface ParleyStatus {
  /** Whether any account is receiving. */
  readonly connected: boolean
  readonly version: string
  readonly problems: readonly Sentence[]
  readonly accounts: readonly {
    readonly name: string
    readonly platform: string
    readonly state: 'connecting' | 'receiving' | 'unaddressed' | 'reconnecting' | 'failed' | 'off'
    readonly problems: readonly Sentence[]
    readonly sending: number
    readonly held: number
  }[]
}

export interface Parley {
  /** `to` is an id, `<account>:<id>`, `owner` or `all`; `text` is Markdown. Rejects only if nothing was queued. */
  push(to: string, text: string): Promise<PushResult>
  sendAll(text: string): Promise<PushResult>
  status(): ParleyStatus
  sessions(): SessionMap
}

/** With the fields that plugins written for dsh-clawbot read. */
export interface Weixin extends Parley {
  status(): ParleyStatus & {
    readonly loggedInAt: null
    readonly baseUrl: null
    readonly lastEventAt: null
    readonly lastError: string | null
    readonly sessionMap: SessionMap
    readonly login: { readonly active: false }
  }
}
