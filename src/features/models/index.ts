import type { Feature } from '../../core/bot.ts'

export const models: Feature = { start() {} }
