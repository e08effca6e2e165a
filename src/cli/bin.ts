#!/usr/bin/env node
import manifest from '../../package.json' with { type: 'json' }
import { type Localized, systemLanguage } from '../core/i18n.ts'

const needed = Number(manifest.engines.node.replace('>=', ''))
const found = process.versions.node

const tooOld: Localized = {
  en: `dsh-parley needs Node ${needed} or later, and this is ${found}. Get it from https://nodejs.org`,
  'zh-TW': `dsh-parley 需要 Node ${needed} 以上，目前是 ${found}。請到 https://nodejs.org 下載。`,
  'zh-CN': `dsh-parley 需要 Node ${needed} 或更高版本，当前是 ${found}。请到 https://nodejs.org 下载。`,
  ja: `dsh-parley には Node ${needed} 以降が必要ですが、これは ${found} です。https://nodejs.org から入手してください。`,
  ko: `dsh-parley에는 Node ${needed} 이상이 필요하지만 현재 ${found}입니다. https://nodejs.org 에서 받으세요.`,
}

// Loaded apart, since an old Node would fail to link it and say nothing of why.
if (Number.parseInt(found, 10) >= needed) await import('./main.ts')
else {
  console.error(tooOld[systemLanguage()])
  process.exitCode = 1
}
