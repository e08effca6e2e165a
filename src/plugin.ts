import { explain, systemLanguage } from './core/i18n.ts'
import { resolved } from './dsh/context.ts'
import { attach } from './dsh/host.ts'
import type { Context } from './dsh/types.ts'

export const name = 'dsh-parley'
export const inject = ['agents', 'sessions']

export function apply(ctx: Context, rowConfig: unknown): void {
  // Loaded apart, so that a Node without `node:sqlite` costs the user this plugin and not their dsh.
  const service = import('./service.ts')
  service.catch(() => {})
  attach(resolved(ctx), async (host) => {
    try {
      await (await service).serve(host, rowConfig)
    } catch (error) {
      console.error(`dsh-parley: ${explain(error)[systemLanguage()]}`)
    }
  })
}
