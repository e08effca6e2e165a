import type { Feature } from '../../core/bot.ts'

export const weather: Feature = { start() {} }
