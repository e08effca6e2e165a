import type { Localized } from './i18n.ts'

/** Where a platform sends its webhooks, for one that lets us say. */
export interface Endpoint {
  /** Changes it only if it differs. */
  set(url: string): Promise<void>
  /** Has the platform call the address. Resolves with what is wrong, if anything. */
  test(url: string): Promise<Localized | undefined>
}
