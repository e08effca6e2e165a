import { SECOND } from '../../core/clock.ts'
import { DEEPSEEK_PROVIDER } from '../../core/desk.ts'
import type { Balance, BillingPort } from '../../core/ports/billing.ts'
import { within } from '../../core/tasks.ts'
import { defaultModel } from '../models.ts'
import { readByKey, readBySignIn } from './billing/balance.ts'
import { readWindows } from './billing/windows.ts'
import type { PortNeeds } from './needs.ts'

const TIMEOUT_MS = 10 * SECOND

export function billingPort(needs: PortNeeds): BillingPort {
  const { ctx, log, tasks } = needs
  const { clock } = tasks
  let urlOf = (): string | undefined => undefined
  let last: { source: string; at: number; balance: Promise<Balance> } | undefined

  async function read(provider: string | undefined, signal: AbortSignal): Promise<Balance> {
    if (provider === 'deepseek-account') return readBySignIn(needs)
    return provider === DEEPSEEK_PROVIDER ? readByKey(needs, urlOf(), signal) : { state: 'other-provider' }
  }

  return {
    askAt(url) {
      urlOf = url
    },

    balance(maxAgeMs) {
      const provider = defaultModel(ctx)?.provider
      const source = `${provider} ${urlOf()}`
      if (last?.source === source && clock.now() - last.at < maxAgeMs) return last.balance
      const balance = within(clock, TIMEOUT_MS, tasks.signal, (signal) => read(provider, signal)).catch(
        (error: unknown): Balance => {
          if (!tasks.signal.aborted) log.warn('the balance could not be read', error)
          return { state: 'unreachable' }
        },
      )
      last = { source, at: clock.now(), balance }
      return balance
    },

    async quotaWindows() {
      const port = ctx.get('webServer')?.port
      const provider = defaultModel(ctx)?.provider
      if (!port || !provider) return []
      return within(clock, TIMEOUT_MS, tasks.signal, (signal) => readWindows(port, provider, signal)).catch(() => [])
    },
  }
}
