import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { sentenceFor, validate } from '../../core/config/validate.ts'
import { type Localized, Problem } from '../../core/i18n.ts'
import { contactOf } from '../../core/scope.ts'
import type { Grants } from './grants.ts'
import type { Servers } from './servers.ts'
import { isServerName, section, server } from './settings.ts'
import { strings } from './strings.ts'

/** `mcp.list` takes nothing and gives one of these for each server. The other methods give the same list. */
export interface McpServerView {
  readonly name: string
  readonly state: 'off' | 'connecting' | 'connected' | 'failed'
  readonly problem?: Localized
  readonly transport: 'stdio' | 'http'
  /** The command without its arguments, or the URL's origin. The rest may hold a key. */
  readonly target: string
  /** The names of its environment variables or headers. */
  readonly secrets: readonly string[]
  readonly timeoutSeconds: number
  readonly tools: readonly string[]
  /** The people and groups that it is granted to, by contact id. */
  readonly contacts: readonly number[]
}

/** `mcp.remove` and `mcp.reconnect`. */
export interface McpName {
  readonly name: string
}

/** `mcp.save` adds a server or changes one. A key that is left out keeps its value, and `null` removes it. */
export interface McpSave extends McpName {
  readonly settings: { readonly [Key in keyof z.input<typeof server>]?: z.input<typeof server>[Key] | null }
}

/** `mcp.grant`. */
export interface McpGrant extends McpName {
  readonly contact: number
  readonly granted: boolean
}

export function addMethods(bot: Bot, servers: Servers, grants: Grants, list: () => McpServerView[]): void {
  const { methods, config } = bot
  const named = z.object({ name: z.string() })
  const onServer = <Input extends { name: string }>(
    verb: string,
    input: z.ZodType<Input>,
    run: (input: Input) => void,
  ): void =>
    methods.add(`mcp.${verb}`, input, (given) => {
      if (!Object.hasOwn(config.section(section), given.name)) throw new Problem(strings.unknown)
      run(given)
      return list()
    })

  methods.add('mcp.list', z.unknown(), list)
  const saving = named.extend({ settings: z.record(z.string(), z.unknown()) })
  methods.add<McpSave>('mcp.save', saving, ({ name, settings }) => {
    if (!isServerName(name)) throw new Problem(strings.badName)
    const changes = Object.fromEntries(Object.entries(settings).map(([key, value]) => [key, value ?? undefined]))
    const [fault] = validate(server, { ...config.section(section)[name], ...changes }).faults ?? []
    if (fault) throw new Problem(sentenceFor({ ...fault, path: ['mcp', name, ...fault.path] }))
    config.edit(['mcp', name], changes)
    return list()
  })
  onServer('remove', named, ({ name }) => config.edit(['mcp'], { [name]: undefined }))
  onServer('reconnect', named, ({ name }) => servers.reconcile(name))
  onServer<McpGrant>('grant', named.extend({ contact: z.int(), granted: z.boolean() }), ({ name, contact, granted }) =>
    grants.set(name, contactOf(bot, contact).id, granted),
  )
}
