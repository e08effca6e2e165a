import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Bot } from '../../core/bot.ts'
import { MINUTE, SECOND, sleep } from '../../core/clock.ts'
import { explain, type Localized, localize, Problem } from '../../core/i18n.ts'
import { expand } from '../../core/paths.ts'
import { isProgram } from '../../core/programs.ts'
import { Turnstile } from '../../core/queues.ts'
import { within } from '../../core/tasks.ts'
import { Cloudflare } from './cloudflare.ts'
import { type Connector, connect } from './connector.ts'
import type { TunnelStatus } from './methods.ts'
import { download, findProgram } from './program.ts'
import { Registrar } from './registrar.ts'
import { type Settings, settings } from './settings.ts'
import { strings } from './strings.ts'

type Progress = Pick<TunnelStatus, 'state' | 'url' | 'problem'>

/** Keeps the webhook port reachable from the internet, in whichever way the settings say. */
export class Tunnel {
  readonly #bot: Bot
  readonly registrar: Registrar
  #progress: Progress = { state: 'off' }
  #running: { wanted: unknown; stop: AbortController } | undefined
  /** A connector starts once the one before it has gone. */
  readonly #connectors = new Turnstile()

  constructor(bot: Bot) {
    this.#bot = bot
    this.registrar = new Registrar(bot, (base) => this.#publish(base))
    bot.tasks.signal.addEventListener('abort', () => this.#running?.stop.abort())
  }

  get #mode(): TunnelStatus['mode'] {
    const { config } = this.#bot
    return config.settings.webhook.publicUrl ? 'own' : config.section(settings).mode
  }

  get #isTunnel(): boolean {
    return this.#mode === 'quick' || this.#mode === 'named'
  }

  get status(): TunnelStatus {
    return { mode: this.#mode, ...this.#progress, webhooks: this.registrar.reports }
  }

  /** Brings what is running into line with the settings. */
  apply(evenIfUnchanged = false): void {
    const { config, tasks } = this.#bot
    const wanted = { tunnel: config.section(settings), webhook: config.settings.webhook }
    if (!evenIfUnchanged && isDeepStrictEqual(wanted, this.#running?.wanted)) return this.register()
    this.#running?.stop.abort()
    const stop = new AbortController()
    const { publicUrl: url, port } = wanted.webhook
    this.#running = { wanted, stop }
    this.registrar.follow(undefined)
    this.#report(url ? { state: 'ready', url } : { state: this.#isTunnel ? 'starting' : 'off' })
    const supervise = (): Promise<void> => this.#supervise(wanted.tunnel, `http://127.0.0.1:${port}`, stop.signal)
    if (this.#isTunnel) tasks.run('the tunnel', () => this.#connectors.pass(tasks.signal, supervise))
  }

  /** Also for accounts that have started since. */
  register(): void {
    const { url } = this.#progress
    if (this.#bot.config.section(settings).setWebhook) this.registrar.follow(url)
    else if (url) this.#publish(url)
  }

  /** Links to files use the address only once it is known to answer. */
  #publish(url: string | undefined): void {
    const { webhooks, clock } = this.#bot
    const downSince = webhooks.tunnel?.downSince ?? clock.now()
    webhooks.tunnel = this.#isTunnel ? (url ? { url } : { problem: strings.down, downSince }) : undefined
  }

  #report(progress: Progress): void {
    this.#progress = progress
    this.#publish(undefined)
    this.register()
  }

  async #supervise(wanted: Settings, origin: string, signal: AbortSignal): Promise<void> {
    const { clock, log } = this.#bot
    const report = (progress: Progress): void => void (signal.aborted || this.#report(progress))
    for (let failures = 0; !signal.aborted;) {
      try {
        const program = await this.#program(wanted, signal, () => report({ state: 'downloading' }))
        const target =
          wanted.mode === 'named'
            ? await within(clock, MINUTE, signal, (own) => this.#named(wanted, origin, own))
            : { origin }
        const onAddress = (url: string | undefined): void => {
          if (url) failures = 0
          report(url ? { state: 'ready', url } : { state: 'starting' })
        }
        await connect({ program, target, protocol: wanted.protocol, onAddress }, clock, signal)
      } catch (error) {
        if (signal.aborted) return
        const problem: Localized = localize((language) => log.redact(explain(error)[language]))
        log.warn(`the tunnel is down: ${problem.en}`)
        report({ state: 'failed', problem })
        await sleep(clock, Math.min(SECOND * 3 ** failures++, 30 * MINUTE), signal)
      }
    }
  }

  async #program({ cloudflared, releaseUrl }: Settings, signal: AbortSignal, onDownload: () => void): Promise<string> {
    const { paths, clock } = this.#bot
    const folder = join(paths.data, 'bin')
    const given = cloudflared && expand(cloudflared, paths.data)
    if (given && !isProgram(given)) throw new Problem(strings.noProgram)
    const found = given || findProgram(folder)
    if (found) return found
    onDownload()
    return within(clock, 10 * MINUTE, signal, (own) => download(releaseUrl, folder, own))
  }

  async #named(
    { apiUrl, apiToken, hostname }: Settings,
    origin: string,
    signal: AbortSignal,
  ): Promise<Connector['target']> {
    const { accounts, log } = this.#bot
    if (!apiToken || !hostname) throw new Problem(strings.incomplete)
    const cloudflare = new Cloudflare(apiUrl, await accounts.reveal('tunnel', 'apiToken', apiToken), signal)
    const tunnel = await cloudflare.tunnelFor(hostname)
    const foreign = await cloudflare.point(tunnel, hostname, false)
    if (foreign) throw new Problem(strings.conflict(foreign.type))
    const token = await cloudflare.route(tunnel, hostname, origin)
    log.hide(token)
    return { token, hostname }
  }
}
