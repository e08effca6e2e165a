import type { Feature } from '../../core/bot.ts'

export const balance: Feature = { start() {} }
