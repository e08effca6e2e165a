import type { Feature } from '../../core/bot.ts'

export const tieba: Feature = { start() {} }
