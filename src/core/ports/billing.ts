export interface Wallet {
  /** ISO 4217. */
  readonly currency: string
  readonly amount: number
}

/** `other-provider` includes DeepSeek's protocol at somebody else's address. */
export type NoBalance = 'other-provider' | 'signed-out' | 'refused' | 'unreachable'

export type Balance =
  { readonly state: 'known'; readonly wallets: readonly Wallet[]; readonly at: number } | { readonly state: NoBalance }

export interface QuotaWindow {
  readonly kind: string
  readonly usedPercent: number
  readonly resetsAt: number | undefined
}

export interface BillingPort {
  /** That of the default model's DeepSeek account, asked for again if it is older than `maxAgeMs`. Never rejects. */
  balance(maxAgeMs: number): Promise<Balance>
  /** Where to ask with an API key, if the user has said. */
  askAt(url: () => string | undefined): void
  /** From dsh-usage-stats. None where that is not installed. */
  quotaWindows(): Promise<QuotaWindow[]>
}

const SIGNS: Readonly<Record<string, string>> = { CNY: '¥', USD: '$' }

/** `¥12.30 + $1.00` */
export function moneyText(wallets: readonly Wallet[]): string {
  return wallets.map(({ currency, amount }) => (SIGNS[currency] ?? `${currency} `) + amount.toFixed(2)).join(' + ')
}
