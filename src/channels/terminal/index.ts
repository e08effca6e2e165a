import * as z from 'zod'
import type { Platform } from '../../core/channel.ts'
import { accountSchema } from '../../core/config/schema.ts'
import { LOCAL_USER } from '../../core/local.ts'

const settings = accountSchema.extend({
  owners: accountSchema.shape.owners.unwrap().default([LOCAL_USER]).describe('Whoever is at the terminal.'),
  saveTo: z.string().min(1).default('~/Downloads').describe('The folder for files that the agent sends.'),
})

export type Settings = z.infer<typeof settings>

/** It has no login: whoever can open the admin socket is an owner already. */
export const terminal: Platform<Settings> = {
  id: 'terminal',
  settings,
  identify: () => [LOCAL_USER],
  open: async (account, env) => (await import('./channel.ts')).openTerminal(account, env),
}
