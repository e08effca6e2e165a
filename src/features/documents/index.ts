import type { Feature } from '../../core/bot.ts'

export const documents: Feature = { start() {} }
