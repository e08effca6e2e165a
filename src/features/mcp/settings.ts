import * as z from 'zod'
import { path, rule, type Section, secret, url, whole, word } from '../../core/config/schema.ts'
import { strings as configStrings } from '../../core/config/strings.ts'
import { strings } from './strings.ts'

/** dsh joins a server's name to a tool's with two underscores, so a name that had them could pass for another. */
export const isServerName = (name: string): boolean => /^(?=.{1,32}$)[a-z\d]+(?:[-_][a-z\d]+)*$/i.test(name)

export const server = z
  .strictObject({
    command: path.optional(),
    args: z.array(z.string()).default([]),
    env: z.record(word, secret).default({}),
    cwd: path.optional(),
    // A closing slash matters to some servers, and the shared schema would drop it.
    url: word.refine((value) => url.safeParse(value).success, rule(configStrings.notUrl)).optional(),
    headers: z.record(word, secret).default({}),
    timeoutSeconds: whole(1, 3600).default(60),
    enabled: z.boolean().default(true),
  })
  .refine(({ command, url }) => (command === undefined) !== (url === undefined), rule(strings.commandOrUrl))
export type ServerSettings = z.output<typeof server>

export const section: Section<Record<string, ServerSettings>> = {
  key: 'mcp',
  schema: z
    .record(z.string(), server)
    .superRefine((servers, check) => {
      for (const name of Object.keys(servers))
        if (!isServerName(name)) check.addIssue({ code: 'custom', path: [name], ...rule(strings.badName) })
    })
    .default({})
    .describe('MCP servers by name, each with a `command` or a `url`. See [MCP servers](mcp.md).'),
}
