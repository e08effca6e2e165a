import * as z from 'zod'
import type { PushResult, SessionMap } from './api.d.ts'

/** Scripts write numeric ids, and numbers to report, without quotes. */
const text = z.union([z.string(), z.number().transform(String)]).catch('')

export const sendInput = z.object({ to: text, text })

export interface PushMethods {
  'push.send': { input: { to: string; text: string }; output: PushResult }
  'push.sessions': { input: Record<string, never>; output: SessionMap }
}
