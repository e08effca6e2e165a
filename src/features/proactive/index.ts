import type { Feature } from '../../core/bot.ts'

export const proactive: Feature = { start() {} }
