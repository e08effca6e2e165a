import type { Platform } from '../core/channel.ts'
import { line } from './line/index.ts'
import { wechat } from './wechat/index.ts'

export const platforms: readonly Platform[] = [wechat, line]
