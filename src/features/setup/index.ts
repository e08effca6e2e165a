import { chmodSync, copyFileSync, existsSync, mkdtempSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import * as z from 'zod'
import type { Bot, Feature } from '../../core/bot.ts'
import { SECOND } from '../../core/clock.ts'
import { editConfigFile } from '../../core/config/file.ts'
import { url, word } from '../../core/config/schema.ts'
import { sentenceFor, validate } from '../../core/config/validate.ts'
import { describe, type Localized } from '../../core/i18n.ts'
import { digest, privateFolder } from '../../core/paths.ts'
import type { Applied, SetupState } from '../../core/ports/setup.ts'
import { within } from '../../core/tasks.ts'
import { changesFor, refuse } from './values.ts'

/** These keys are dsh's settings, not ours. */
const models = z.strictObject({
  deepseek: z.strictObject({ key: word.optional(), model: word.optional() }).optional(),
  endpoint: z.strictObject({ url, model: word, key: word.optional() }).optional(),
})
const MODEL_KEY = /^(deepseek|endpoint)\.(.+)$/

const noAnswer = (detail: string): Localized => ({
  en: `The model did not answer (${detail}). Check the key and the balance, and an endpoint's address and model.`,
  'zh-TW': `模型沒有回應（${detail}）。請檢查金鑰和餘額，以及端點的位址和模型名稱。`,
  'zh-CN': `模型没有回应（${detail}）。请检查密钥和余额，以及端点的地址和模型名称。`,
  ja: `モデルが応答しませんでした（${detail}）。キーと残高、エンドポイントのアドレスとモデル名を確認してください。`,
  ko: `모델이 응답하지 않았습니다(${detail}). 키와 잔액, 엔드포인트의 주소와 모델 이름을 확인하세요.`,
})

type Values = readonly (readonly [string, string])[]

function modelsIn(values: Values): z.output<typeof models> {
  const written: Record<string, object> = {}
  for (const [key, text] of values) {
    const [, group, name] = MODEL_KEY.exec(key) ?? []
    if (group && name) written[group] = { ...written[group], [name]: text || undefined }
  }
  const result = validate(models, written)
  return result.faults ? refuse(result.faults.map(sentenceFor)) : result.value
}

function backUp({ paths, clock }: Bot, files: readonly string[]): Applied {
  const present = files.filter((file) => existsSync(file))
  if (present.length === 0) return {}
  const stamp = new Date(clock.now()).toISOString().slice(0, 19).replaceAll(':', '')
  const backup = mkdtempSync(join(privateFolder(join(paths.data, 'backups')), `${stamp}Z-`))
  for (const file of present) {
    copyFileSync(file, join(backup, basename(file)))
    chmodSync(join(backup, basename(file)), 0o600)
  }
  return { backup }
}

async function apply(bot: Bot, values: Values): Promise<Applied> {
  const { harness, config, paths } = bot
  const { deepseek, endpoint } = modelsIn(values)
  const changes = changesFor(
    bot,
    values.filter(([key]) => !MODEL_KEY.test(key)),
  )
  const applied = backUp(bot, [
    ...(changes.length > 0 || values.length === 0 ? [paths.config] : []),
    ...(deepseek || endpoint ? harness.setup.files() : []),
  ])
  if (deepseek) await harness.setup.useDeepSeek(deepseek)
  if (endpoint) await harness.setup.useEndpoint(endpoint)
  if (changes.length > 0) editConfigFile(paths.config, changes)
  // Once, so that no account starts with half of its keys.
  config.reload()
  return applied
}

export const setup: Feature = {
  start(bot) {
    const { methods, harness, clock, tasks } = bot
    const nothing = z.object({})
    methods.add('setup.key', nothing, () => harness.setup.key())
    methods.add(
      'setup.state',
      nothing,
      (): SetupState => ({
        platforms: bot.platforms.flatMap(({ id, login }) => (login ? id : [])),
        sections: Object.keys(bot.config.schema.shape),
      }),
    )
    // It can write any key, a command to run among them. So it is for those who could edit the file, not for a browser.
    const token = z.string().refine((given) => digest(given) === digest(readFileSync(bot.paths.token, 'utf8')))
    methods.add('setup.apply', z.object({ token, values: z.array(z.tuple([z.string(), z.string()])) }), ({ values }) =>
      apply(bot, values),
    )
    methods.add('setup.test', nothing, async () => {
      const request = { system: 'Reply with OK.', text: 'Hello', maxTokens: 16 }
      await within(clock, 60 * SECOND, tasks.signal, (signal) => harness.complete({ ...request, signal })).catch(
        (error: unknown) => refuse([noAnswer(describe(error))]),
      )
    })
  },
}
