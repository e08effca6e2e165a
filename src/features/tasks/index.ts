import type { Feature } from '../../core/bot.ts'

export const tasks: Feature = { start() {} }
