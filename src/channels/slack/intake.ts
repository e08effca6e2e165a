import type { SlackEvent } from '@slack/types'
import type { CatchUp } from '../../core/catch-up.ts'
import type { ChannelEnv, InboundEvent } from '../../core/channel.ts'
import { Queues } from '../../core/queues.ts'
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
  readonly #catchUp: CatchUp
  /** Per chat, so that a message that waits, as for its quote, is not overtaken. */
  readonly #queues = new Queues<string>()

  constructor(env: ChannelEnv, workspace: Workspace, history: History, catchUp: CatchUp) {
    this.#env = env
    this.#workspace = workspace
    this.#history = history
    this.#catchUp = catchUp
  }

  async take(envelope: Envelope): Promise<void> {
    const event = this.#read(envelope, await this.#workspace.self())
    if (event) await this.#store(event, envelope)
    // If the socket has closed meanwhile, Slack hands it over again, as a repeat.
    await envelope.ack().catch(() => {})
  }

  #read({ type, body }: Envelope, self: Identity): InboundEvent | undefined {
    try {
      if (type === 'slash_commands') return fromCommand(body as SlashCommand, this.#env.commands())
      if (type === 'interactive') return fromAction(body as BlockActions)
      return type === 'events_api' ? fromEvent((body as { event: SlackEvent }).event, self) : undefined
    } catch (error) {
      this.#env.log.warn(`${this.#env.name}: skipped an event that could not be read`, error)
      return undefined
    }
  }

  #store(event: InboundEvent, { body }: Envelope): Promise<void> {
    const { chat } = event
    const key = `${chat.id} ${chat.thread}`
    const source = (body as { event?: SlackEvent }).event
    const remember = (): void => {
      // Only a message shows the bot's own direct chat: a command may be typed in anybody's.
      if (source?.type === 'message' && chat.kind === 'direct') this.#workspace.remember(chat.id, source.channel)
    }
    const whole = this.#history.withQuote(event)
    return this.#queues.run(key, async () => this.#catchUp.receive([await whole], remember))
  }
}
