import type { Feature } from '../../core/bot.ts'

export const memory: Feature = { start() {} }
