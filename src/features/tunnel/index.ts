import type { Feature } from '../../core/bot.ts'

export const tunnel: Feature = { start() {} }
