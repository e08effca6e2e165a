import type { SlackEvent } from '@slack/types'
import type { ChannelEnv, InboundEvent } from '../../core/channel.ts'
import type { History } from './history.ts'
import type { Identity } from './identity.ts'
import { type BlockActions, fromAction, fromCommand, fromEvent, type SlashCommand } from './inbound.ts'
import type { Envelope } from './socket.ts'
import type { Workspace } from './workspace.ts'

/** Stores what an envelope brings, and only then acknowledges it. */
export class Intake {
  readonly #env: ChannelEnv
  readonly #workspace: Workspace
  readonly #history: History
  /** Per chat, so that a message that waits for its quote is not overtaken. */
  readonly #tails = new Map<string, Promise<unknown>>()

  constructor(env: ChannelEnv, workspace: Workspace, history: History) {
    this.#env = env
    this.#workspace = workspace
    this.#history = history
  }

  async take(envelope: Envelope): Promise<void> {
    const event = this.#read(envelope, await this.#workspace.self())
    if (event) await this.#store(event)
    // If the socket has closed meanwhile, Slack hands it over again, as a repeat.
    await envelope.ack().catch(() => {})
  }

  #read({ type, body }: Envelope, self: Identity): InboundEvent | undefined {
    try {
      if (type === 'slash_commands') return fromCommand(body as SlashCommand, this.#env.commands())
      if (type === 'interactive') return fromAction(body as BlockActions)
      if (type !== 'events_api') return undefined
      const { event } = body as { event: SlackEvent }
      const read = fromEvent(event, self)
      // Only a message shows the bot's own direct chat: a command may be typed in anybody's.
      if (event.type === 'message' && read?.chat.kind === 'direct')
        this.#workspace.remember(read.chat.id, event.channel)
      return read
    } catch (error) {
      this.#env.log.warn(`${this.#env.name}: skipped an event that could not be read`, error)
      return undefined
    }
  }

  async #store(event: InboundEvent): Promise<void> {
    const key = `${event.chat.id} ${event.chat.thread}`
    const ready = Promise.all([this.#history.withQuote(event), this.#tails.get(key)])
    this.#tails.set(key, ready)
    const [whole] = await ready
    if (this.#tails.get(key) === ready) this.#tails.delete(key)
    await this.#env.receive([whole])
  }
}
