import type { Feature } from '../../core/bot.ts'

export const personas: Feature = { start() {} }
