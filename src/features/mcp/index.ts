import type { Feature } from '../../core/bot.ts'
import type { CommandCall } from '../../core/commands.ts'
import { type Localized, localize } from '../../core/i18n.ts'
import { literal } from '../../core/text/parse.ts'
import { fold } from '../../core/text/words.ts'
import { Grants } from './grants.ts'
import { addMethods, type McpServerView } from './methods.ts'
import { Servers } from './servers.ts'
import { section } from './settings.ts'
import { command, strings } from './strings.ts'

/** MCP servers from our settings, for owners and for the chats that they are granted to. */
export const mcp: Feature = {
  settings: [section],
  start(bot) {
    const { config, events, harness, chats, commands } = bot
    const grants = new Grants(bot)
    const servers = new Servers(bot)

    events.on('config', () => {
      servers.reconcile()
      // A server that is missing because of a slip in the file keeps its grants.
      if (config.problems.length === 0) grants.keepOnly(Object.keys(config.section(section)))
    })
    harness.mcp.grants((session) => {
      const chat = chats.ofSession(session)
      return chat ? grants.serversOf(chat.contact_id) : []
    })

    const list = (): McpServerView[] =>
      Object.entries(config.section(section)).map(([name, { command = '', url, env, headers, timeoutSeconds }]) => ({
        name,
        ...servers.statusOf(name),
        transport: url ? 'http' : 'stdio',
        target: url ? new URL(url).origin : command,
        secrets: Object.keys(url ? headers : env),
        timeoutSeconds,
        contacts: grants.contactsOf(name),
      }))

    commands.add(command, (call) => answer(call, list(), grants))
    addMethods(bot, servers, grants, list)
  },
}

function answer({ chat, args }: CommandCall, all: readonly McpServerView[], grants: Grants): Localized {
  const [verb, wanted] = fold(args).split(/\s+/)
  if ((verb === 'grant' || verb === 'revoke') && wanted) {
    const name = all.find((view) => view.name.toLowerCase() === wanted)?.name
    if (!name) return strings.unknown
    if (chat.kind === 'direct') return strings.groupsOnly
    grants.set(name, chat.contact_id, verb === 'grant')
    return strings[verb](literal(name))
  }
  // What else is on the owner's machine is not a group's business.
  const shown = all.filter(({ contacts }) => chat.kind === 'direct' || contacts.includes(chat.contact_id))
  return localize((language) => {
    const lines = shown.map(
      ({ name, state, tools }) => `- ${literal(name)}: ${strings.state(state, tools.length)[language]}`,
    )
    return `${lines.join('\n') || strings.none[language]}\n\n${strings.usage[language]}`
  })
}
