import type { Feature } from '../../core/bot.ts'

export const recall: Feature = { start() {} }
