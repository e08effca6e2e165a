import type { Platform } from '../core/channel.ts'
import { discord } from './discord/index.ts'
import { line } from './line/index.ts'
import { slack } from './slack/index.ts'
import { telegram } from './telegram/index.ts'
import { terminal } from './terminal/index.ts'
import { wechat } from './wechat/index.ts'

export const platforms: readonly Platform[] = [wechat, line, telegram, slack, discord, terminal]
