import type { Feature } from '../../core/bot.ts'

export const push: Feature = { start() {} }
