import type { Feature } from '../../core/bot.ts'

export const memes: Feature = { start() {} }
