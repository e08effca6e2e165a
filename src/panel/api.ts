import type { Api, Reply } from '../admin/api.ts'
import type { PanelMethod } from '../admin/panel.ts'
import { Problem } from '../core/i18n.ts'
import type { Features } from './features.ts'
import { localized } from './language.ts'
import { words } from './text/words.ts'

export interface Rpc {
  call(channel: string, endpoint: string, payload: unknown): Promise<{ ok: boolean; value?: unknown }>
}

type Answer<Name extends keyof Api> = Awaited<ReturnType<Api[Name]>>
export type Output<Name extends keyof Features> = Features[Name][1]

let rpc: Rpc | undefined

export function connect(given: Rpc): void {
  rpc = given
}

export async function call<Name extends PanelMethod>(
  name: Name,
  ...[input]: Parameters<Api[Name]>
): Promise<Answer<Name>> {
  const result = await rpc?.call('/api', 'dsh-parley/rpc', { name, input }).catch(() => undefined)
  if (!result?.ok) throw new Problem(localized(words.unreachable))
  const reply = result.value as Reply<Answer<Name>>
  if ('problem' in reply) throw new Problem(reply.problem)
  return reply.value
}

/** Calls one of a feature's methods. */
export function ask<Name extends keyof Features>(name: Name, input: Features[Name][0]): Promise<Output<Name>> {
  return call('call', { name, input }) as Promise<Output<Name>>
}
