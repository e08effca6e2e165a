import type { Feature } from '../../core/bot.ts'

export const sessions: Feature = { start() {} }
