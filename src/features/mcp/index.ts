import type { Feature } from '../../core/bot.ts'

export const mcp: Feature = { start() {} }
