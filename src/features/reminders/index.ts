import type { Feature } from '../../core/bot.ts'

export const reminders: Feature = { start() {} }
