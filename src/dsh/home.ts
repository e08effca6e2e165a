import { usualHome } from './profiles.ts'
import type { Context } from './types.ts'

export function homeOf(ctx: Context): string {
  return ctx.get('dshHomePath')?.() ?? (process.env.DSH_HOME || usualHome())
}
