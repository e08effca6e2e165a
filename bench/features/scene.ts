import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { basename } from 'node:path'
import { Gadgets } from '../../test/simulators/gadgets.ts'
import { McpSimulator } from '../../test/simulators/mcp.ts'
import { MediaServices } from '../../test/simulators/media-services.ts'
import { Phone, Simulator } from '../../test/simulators/server.ts'
import { Site } from '../../test/simulators/site.ts'
import { freePort } from '../../test/support/dsh.ts'
import { channels, World } from '../../test/support/world.ts'
import { median } from '../stage.ts'
import { marksIn } from './inputs.ts'

const PLENTY = 1e9
const OWNERS = 10
const unmetered = {
  limits: { memberPerMinute: PLENTY },
  caps: { memberTokens: PLENTY, groupTokens: PLENTY, totalTokens: PLENTY },
}

export const names = {
  wechat: 'WeChat',
  line: 'LINE',
  telegram: 'Telegram',
  slack: 'Slack',
  discord: 'Discord',
  terminal: 'Terminal',
}

export const figure = (value) => (value < 10 ? value.toFixed(1) : Math.round(value).toLocaleString('en'))
export const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`)

export function printHead(...cells) {
  console.log()
  printRow(...cells)
  printRow(...cells.map(() => '---'))
}

/** Stands in the table for a timing whose check did not hold. */
export function failed(error) {
  console.error(String(error.stack).slice(0, 1000))
  process.exitCode = 1
  return '**failed**'
}

export async function medianOf(count, sample) {
  const times = []
  while (times.length < count) times.push(await sample())
  return median(times)
}

/** The terminal's chat as a phone, through the calls that its screen makes. */
class Terminal extends Phone {
  id = 'local'
  #world

  constructor(world) {
    super(new Simulator())
    this.#world = world
    // It ends with dsh.
    this.#follow().catch(() => {})
  }

  async #follow() {
    for (let cursor = { seen: [] }; ;) {
      const { entries, after, version, busy } = await this.#world.admin('readTerminal', cursor)
      cursor = { after, version, busy, seen: entries.map(({ seq }) => seq) }
      for (const { type, text, path } of entries) {
        if (type === 'reply') this.show({ text })
        if (type === 'file') this.show({ file: { name: basename(path), bytes: readFileSync(path) } })
      }
    }
  }

  say(text, files = []) {
    return this.#world.admin('writeTerminal', { type: 'message', id: randomUUID(), text, files })
  }

  sendFile({ bytes, name = 'photo.jpg' }) {
    writeFileSync(this.#world.path('user', name), bytes)
    return this.say('', [this.#world.path('user', name)])
  }
}

/** Every channel and every outside service at once. Unless `paced`, neither we nor a platform spaces out the sends. */
export class Scene extends World {
  site = new Site()
  gadgets = new Gadgets()
  mcp = new McpSimulator()
  services = new MediaServices()
  #terminal
  #counts = {}

  get simulators() {
    return [...super.simulators, this.site, this.gadgets, this.mcp, this.services]
  }

  async start(packed, { paced = false } = {}) {
    const { site, gadgets, mcp, services } = this
    const configure = async (config) => {
      Object.assign(config, unmetered, {
        links: { allowed: [site.host] },
        weather: { forecastUrl: gadgets.url, geocodingUrl: gadgets.url },
        balance: { apiUrl: gadgets.url },
        mcp: { web: { url: `${mcp.url}/mcp`, headers: { authorization: `Bearer ${mcp.token}` } } },
        media: { siliconFlowKey: services.key, siliconFlowUrl: `${services.url}/v1`, memberBytes: PLENTY },
        push: { token: 'push-token-for-timing', port: await freePort() },
      })
      for (const [channel, account] of Object.entries(config.accounts)) {
        account.owners.length = OWNERS
        if (this[channel].group) account.groups = [this[channel].group('club').id]
        if (!paced) account.bubbleGapMs = 0
      }
    }
    if (!paced) {
      this.discord.perWindow = PLENTY
      this.telegram.perMinute = { private: PLENTY, supergroup: PLENTY }
    }
    return this.open(packed, { on: channels, configure })
  }

  /** A chat whose session is new, apart from one turn. The terminal's is always an owner's. */
  async chat(channel, role = 'member') {
    if (channel === 'terminal') this.#terminal ??= new Terminal(this)
    this.#counts[channel + role] = (this.#counts[channel + role] ?? 0) + 1
    const chat = channel === 'terminal' ? this.#terminal : this[channel].user(role + this.#counts[channel + role])
    if (channel === 'terminal') await chat.ask('/new')
    assert.match(await chat.ask('hello'), /echo: hello/)
    return chat
  }
}

/** Reads bubbles until all of `text` has come, once and in order. Returns when the last one did. */
export async function received(chat, text) {
  const [wanted, found] = [marksIn(text), []]
  let bubble
  while (found.length < wanted.length) {
    bubble = await chat.nextBubble(120_000)
    found.push(...marksIn(bubble.text))
    if (found.length < wanted.length && /\/more/.test(bubble.text)) await chat.say('/more')
  }
  assert.deepEqual(found, wanted)
  return bubble.at
}
