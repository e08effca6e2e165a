import * as z from 'zod'
import manifest from '../../../../package.json' with { type: 'json' }
import type { Balance, Wallet } from '../../../core/ports/billing.ts'
import { credential, DEEPSEEK_KEY } from '../../keys.ts'
import type { PortNeeds } from '../needs.ts'

declare module '../../types.ts' {
  interface Services {
    deepseekAccount: {
      getBalance?(client: { version: string; locale: string; timezoneOffsetSeconds: number }): Promise<unknown>
    }
  }
}

const OFFICIAL = 'https://api.deepseek.com'

const currency = z.string().regex(/^[A-Z]{3}$/)
const amount = z.union([z.number(), z.string().min(1)]).pipe(z.coerce.number())
const wallets = z.array(z.object({ currency, balance: amount }))
const bySignIn = z.object({ status: z.literal('ready'), value: wallets, bonusWallets: wallets.default([]) })
const byKey = z.object({ balance_infos: z.array(z.object({ currency, total_balance: amount })) })
const connection = z.object({ baseURL: z.string().optional(), apiKeyEnv: z.string().optional() }).catch({})

function known(parts: readonly Wallet[], at: number): Balance {
  const sums = new Map<string, number>()
  for (const { currency, amount } of parts) sums.set(currency, (sums.get(currency) ?? 0) + amount)
  const held = [...sums].map(([currency, amount]) => ({ currency, amount })).filter(({ amount }) => amount !== 0)
  return {
    state: 'known',
    wallets: held.length > 0 ? held : [{ currency: parts[0]?.currency ?? 'CNY', amount: 0 }],
    at,
  }
}

export async function readBySignIn({ ctx, config, tasks }: PortNeeds): Promise<Balance> {
  const answer = await ctx.get('deepseekAccount')?.getBalance?.({
    version: manifest.version,
    locale: config.settings.language,
    timezoneOffsetSeconds: -60 * new Date().getTimezoneOffset(),
  })
  if (!answer) return { state: 'signed-out' }
  const { value, bonusWallets } = bySignIn.parse(answer)
  const parts = [...value, ...bonusWallets].map(({ currency, balance }) => ({ currency, amount: balance }))
  return known(parts, tasks.clock.now())
}

export async function readByKey(
  { ctx, log, tasks }: PortNeeds,
  url: string | undefined,
  signal: AbortSignal,
): Promise<Balance> {
  const settings = connection.parse(ctx.get('settings')?.get?.('llm-deepseek'))
  const base = settings.baseURL || (await credential(ctx, 'DEEPSEEK_BASE_URL')) || OFFICIAL
  // A key that was made for a gateway is not DeepSeek's to see.
  if (!url && URL.parse(base)?.origin !== OFFICIAL) return { state: 'other-provider' }
  const key = (await credential(ctx, settings.apiKeyEnv ?? DEEPSEEK_KEY))?.trim()
  if (!key) return { state: 'signed-out' }
  log.hide(key)
  const headers = { authorization: `Bearer ${key}` }
  const response = await fetch(`${url ?? OFFICIAL}/user/balance`, { headers, signal, redirect: 'error' })
  const body = await response.text()
  if (response.status === 401 || response.status === 403) return { state: 'refused' }
  if (!response.ok) throw new Error(`HTTP ${response.status}`)
  const infos = byKey.parse(JSON.parse(body)).balance_infos
  return known(
    infos.map(({ currency, total_balance }) => ({ currency, amount: total_balance })),
    tasks.clock.now(),
  )
}
