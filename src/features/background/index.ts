import type { Feature } from '../../core/bot.ts'
import { reportLostWork } from './lost.ts'
import { guardBackgroundWork } from './rights.ts'

/** The jobs and subagents that go on after a chat's turn. */
export const background: Feature = {
  start(bot) {
    guardBackgroundWork(bot)
    reportLostWork(bot)
  },
}
