import type { Clock } from './clock.ts'
import type { Secret } from './config/schema.ts'
import type { Localized } from './i18n.ts'
import type { Network } from './network/network.ts'

/** A login is a series of steps that any interface can draw. An `input` step is resumed with what was typed. */
export type LoginStep =
  | { readonly type: 'note'; readonly text: Localized }
  | { readonly type: 'qr'; readonly text: Localized; readonly content: string }
  | { readonly type: 'input'; readonly text: Localized; readonly secret?: boolean }

export interface LoginEnv {
  readonly signal: AbortSignal
  readonly clock: Clock
  readonly network: Network
  /** The keys that the operator gave for this login, over the `proxy` and `...Url` keys already written for the platform. */
  readonly settings: Readonly<Record<string, string>>
  /** The platform's accounts, as written. */
  readonly existing: readonly Readonly<Record<string, unknown>>[]
  /** What to say about the rights of somebody whom the login itself identifies. */
  readonly admission: Localized
  reveal(secret: Secret): Promise<string>
}

export interface LoginResult {
  /** The keys to store. Absent when the stored ones are still good. */
  readonly settings?: Readonly<Record<string, unknown>>
  /** The person whom the login identified, such as the one who scanned its code. */
  readonly user?: string
  /** What is left to do by hand, given the address of the account's webhook. */
  next(webhook: { url: string | undefined; local: string }): Localized
}

export type LoginFlow = (env: LoginEnv) => AsyncGenerator<LoginStep, LoginResult, string | undefined>

/** The keys that say how a platform is reached, which a new account shares with those before it. */
export const isRoute = (key: string): boolean => key === 'proxy' || key.endsWith('Url')
