import type { Feature } from '../../core/bot.ts'

export const groups: Feature = { start() {} }
