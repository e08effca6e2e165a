import type { Feature } from '../../core/bot.ts'

export const links: Feature = { start() {} }
