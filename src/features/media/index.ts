import type { Feature } from '../../core/bot.ts'

export const media: Feature = { start() {} }
