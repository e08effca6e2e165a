import { homedir } from 'node:os'
import { join } from 'node:path'
import type { Context } from './types.ts'

export function homeOf(ctx: Context): string {
  return ctx.get('dshHomePath')?.() ?? (process.env.DSH_HOME || join(homedir(), '.dsh'))
}
