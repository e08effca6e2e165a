import type { Feature } from '../../core/bot.ts'

export const light: Feature = { start() {} }
