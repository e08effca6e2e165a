import * as z from 'zod'
import type { Log } from '../core/log.ts'
import type { PanelPort } from '../core/ports/panel.ts'
import type { Api } from './api.ts'
import { answer } from './server.ts'

/**
 * dsh 0.1's web server asks for no login, so the panel gets only what it uses. What is left out, such as the terminal,
 * or a method that takes a path or names a credential, needs the socket's token.
 */
const methods = [
  'status',
  'platforms',
  'startLogin',
  'continueLogin',
  'cancelLogin',
  'switchAccount',
  'contacts',
  'decide',
  'setReach',
  'pair',
  'activity',
  'held',
  'retryHeld',
  'discardHeld',
  'resend',
  'log',
  'checkFiles',
  'settings',
  'saveSettings',
] as const satisfies (keyof Api)[]

const wholeFeatures = [
  'balance',
  'doctor',
  'groups',
  'jokes',
  'memes',
  'memory',
  'models',
  'personas',
  'proactive',
  'schedules',
  'sessions',
  'tieba',
  'tunnel',
  'usage',
]
const singleMethods = ['mcp.list', 'mcp.reconnect', 'mcp.grant', 'media.status']

export type PanelMethod = (typeof methods)[number] | 'call'

const isOffered = (name: string): boolean =>
  singleMethods.includes(name) || wholeFeatures.includes(name.split('.')[0] ?? '')
const fromPath = z.object({ from: z.object({ path: z.string() }) })

const request = z.union([
  z.object({ name: z.enum(methods), input: z.unknown().optional() }),
  z.object({
    name: z.literal('call'),
    input: z.object({
      name: z.string().refine(isOffered),
      input: z
        .unknown()
        .refine((input) => !fromPath.safeParse(input).success)
        .optional(),
    }),
  }),
])

/** Serves the Settings panel, until the plugin unloads. */
export function servePanel(port: PanelPort, api: Api, log: Log): void {
  port.serve((payload) =>
    answer(api, log, () => {
      const { data } = request.safeParse(payload)
      if (!data) throw new Error('the panel has no such method')
      return data
    }),
  )
}
