import type { Feature } from '../../core/bot.ts'

export const jokes: Feature = { start() {} }
