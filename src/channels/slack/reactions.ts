import type { ChatRef, Mark } from '../../core/channel.ts'
import { Recent } from '../../core/recent.ts'
import type { SlackApi } from './api.ts'
import { unlessFinal } from './failures.ts'
import type { Workspace } from './workspace.ts'

const EMOJI: Readonly<Record<Mark, string>> = {
  taken: 'eyes',
  done: 'white_check_mark',
  failed: 'x',
  stopped: 'black_square_for_stop',
  quiet: 'saluting_face',
}

/** Slack adds reactions side by side, so the earlier one is taken off by name. */
export class Reactions {
  readonly #api: SlackApi
  readonly #workspace: Workspace
  readonly #latest = new Recent<Mark>()

  constructor(api: SlackApi, workspace: Workspace) {
    this.#api = api
    this.#workspace = workspace
  }

  async set(chat: ChatRef, timestamp: string, mark: Mark): Promise<void> {
    const channel = await this.#workspace.channelOf(chat)
    const key = `${channel}:${timestamp}`
    // Work that ends after a restart was marked as taken before it.
    const earlier = this.#latest.get(key) ?? (mark === 'quiet' ? mark : 'taken')
    this.#latest.set(key, mark)
    const change = (verb: 'add' | 'remove', name: string): Promise<unknown> =>
      this.#api
        .call(`reactions.${verb}`, (client) => client.reactions[verb]({ channel, timestamp, name }))
        .catch(unlessFinal)
    await Promise.all([change('add', EMOJI[mark]), earlier !== mark && change('remove', EMOJI[earlier])])
  }
}
