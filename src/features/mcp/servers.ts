import { homedir } from 'node:os'
import { isDeepStrictEqual } from 'node:util'
import type { Bot } from '../../core/bot.ts'
import { HOUR, MINUTE, SECOND, sleep } from '../../core/clock.ts'
import type { Secret } from '../../core/config/schema.ts'
import { strings as configStrings } from '../../core/config/strings.ts'
import { describe, type Localized, Problem } from '../../core/i18n.ts'
import { expand } from '../../core/paths.ts'
import type { McpMount, McpServer } from '../../core/ports/mcp.ts'
import { Queues } from '../../core/queues.ts'
import { unlessAborted } from '../../core/tasks.ts'
import { snippet } from '../../core/text/words.ts'
import type { McpServerView } from './methods.ts'
import { type ServerSettings, section } from './settings.ts'
import { strings } from './strings.ts'

const CHECK_MS = 5 * MINUTE

interface Running {
  readonly settings: ServerSettings
  readonly stop: AbortController
  mount?: McpMount | undefined
  problem?: Localized | undefined
}

/** Keeps the servers that are mounted in step with the settings. */
export class Servers {
  readonly #bot: Bot
  readonly #running = new Map<string, Running>()
  /** dsh refuses a name until the server that had it has gone. */
  readonly #lives = new Queues<string>()

  constructor(bot: Bot) {
    this.#bot = bot
    bot.tasks.signal.addEventListener('abort', () => {
      for (const { stop } of this.#running.values()) stop.abort()
    })
  }

  statusOf(name: string): Pick<McpServerView, 'state' | 'problem' | 'tools'> {
    const running = this.#running.get(name)
    if (running?.mount) return { state: 'connected', tools: running.mount.tools() }
    if (running?.problem) return { state: 'failed', problem: running.problem, tools: [] }
    return { state: running ? 'connecting' : 'off', tools: [] }
  }

  /** `again` names a server to restart even if its settings are the same. */
  reconcile(again?: string): void {
    const { config, tasks } = this.#bot
    const wanted = config.section(section)
    for (const [name, { settings, stop }] of this.#running) {
      if (name !== again && isDeepStrictEqual(settings, wanted[name])) continue
      stop.abort()
      this.#running.delete(name)
    }
    for (const [name, settings] of Object.entries(wanted)) {
      if (!settings.enabled || this.#running.has(name) || tasks.signal.aborted) continue
      const running = { settings, stop: new AbortController() }
      this.#running.set(name, running)
      tasks.run(`the MCP server ${name}`, () => this.#lives.run(name, () => this.#keep(name, running)))
    }
  }

  async #keep(name: string, running: Running): Promise<void> {
    const { harness, clock, log } = this.#bot
    const { signal } = running.stop
    for (let failures = 0; !signal.aborted; failures++) {
      let mount: McpMount | undefined
      try {
        mount = harness.mcp.mount(await this.#reveal(name, running.settings))
        await unlessAborted(mount.ready, signal)
        running.mount = mount
        failures = 0
        log.info(`the MCP server ${name} is connected`)
        // dsh reconnects by itself for a few minutes. Then it gives up, and withdraws the tools.
        const hadTools = mount.tools().length > 0
        do await sleep(clock, CHECK_MS, signal)
        while (!signal.aborted && (!hadTools || mount.tools().length > 0))
      } catch (error) {
        if (signal.aborted) return
        const detail = snippet(log.redact(describe((error instanceof Error && error.cause) || error)), 200)
        running.problem = error instanceof Problem ? error.text : strings.failed(detail)
        if (failures === 0) log.warn(`the MCP server ${name} did not connect: ${detail}`)
      } finally {
        running.mount = undefined
        await mount?.close()
      }
      await sleep(clock, Math.min(HOUR, 15 * SECOND * 2 ** failures), signal)
    }
  }

  async #reveal(
    name: string,
    { command = '', args, env, cwd = '~', url, headers, timeoutSeconds }: ServerSettings,
  ): Promise<McpServer> {
    const { accounts, log } = this.#bot
    const open = async ([key, secret]: [string, Secret]): Promise<[string, string]> => {
      const value = await accounts.reveal(name, key, secret).catch(() => {
        throw new Problem(configStrings.unsetSecret(typeof secret === 'string' ? key : secret.env))
      })
      return [key, value]
    }
    const secrets = Object.fromEntries(await Promise.all(Object.entries(url ? headers : env).map(open)))
    const common = { name, timeoutMs: timeoutSeconds * SECOND }
    if (!url) return { ...common, command, args, env: secrets, cwd: expand(cwd, homedir()) }
    // Some services put the key in the address, and their errors quote it.
    const { pathname, search } = new URL(url)
    if ((pathname + search).length > 16) log.hide(pathname + search)
    return { ...common, url, headers: secrets }
  }
}
