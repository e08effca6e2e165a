import type { Feature } from '../../core/bot.ts'

export const usage: Feature = { start() {} }
