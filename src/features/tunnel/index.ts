import * as z from 'zod'
import type { Feature } from '../../core/bot.ts'
import { MINUTE } from '../../core/clock.ts'
import { noAddress } from '../../core/endpoint.ts'
import { Problem } from '../../core/i18n.ts'
import { within } from '../../core/tasks.ts'
import { Cloudflare } from './cloudflare.ts'
import type { TunnelMethods, TunnelStatus } from './methods.ts'
import { settings } from './settings.ts'
import { strings } from './strings.ts'
import { Tunnel } from './tunnel.ts'

const nothing = z.object({})

/** Gives the webhook listener, and nothing else, a public address. */
export const tunnel: Feature = {
  settings: [settings],
  start(bot) {
    const { events, accounts, methods, config, clock, tasks, log } = bot
    const running = new Tunnel(bot)
    events.on('config', () => running.apply())
    accounts.onHealth(() => running.register())

    const save = (values: Record<string, unknown>): TunnelStatus => {
      config.edit([settings.key], values)
      return running.status
    }
    /** Saving the same settings again starts nothing by itself. */
    const switchOn = (values: Record<string, unknown>): TunnelStatus => {
      if (save(values).state === 'failed') running.apply(true)
      return running.status
    }
    const refuseIfOwn = (): void => {
      if (running.status.mode === 'own') throw new Problem(strings.ownAddress)
    }
    const byHand = (set: boolean) => async (): Promise<TunnelStatus> => {
      const { url } = running.status
      if (!url) throw new Problem(noAddress)
      await running.registrar.byHand(url, set)
      return running.status
    }

    methods.add('tunnel.status', nothing, () => running.status)
    methods.add('tunnel.startQuick', nothing, () => {
      refuseIfOwn()
      return switchOn({ mode: 'quick' })
    })
    methods.add('tunnel.stop', nothing, () => save({ mode: 'off' }))
    methods.add('tunnel.setWebhook', nothing, byHand(true))
    methods.add('tunnel.testWebhook', nothing, byHand(false))
    methods.add(
      'tunnel.startNamed',
      z.object({
        apiToken: z.string().trim().min(1),
        hostname: z.string().trim(),
        replace: z.boolean().default(false),
      }),
      async ({ apiToken, hostname: typed, replace }): Promise<TunnelMethods['tunnel.startNamed'][1]> => {
        refuseIfOwn()
        log.hide(apiToken)
        const hostname = URL.parse(typed.includes('://') ? typed : `https://${typed}`)?.hostname
        if (!hostname) throw new Problem(strings.noZone(typed))
        const foreign = await within(clock, MINUTE, tasks.signal, async (signal) => {
          const cloudflare = new Cloudflare(config.section(settings).apiUrl, apiToken, signal)
          return cloudflare.point(await cloudflare.tunnelFor(hostname), hostname, replace)
        })
        if (foreign)
          return { ...running.status, conflict: strings.replace(hostname, `${foreign.type} ${foreign.content}`) }
        return switchOn({ mode: 'named', hostname, apiToken })
      },
    )
  },
}
