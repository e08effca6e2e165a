import { intro, log, outro, password, select, text } from '@clack/prompts'
import type * as z from 'zod'
import { url, word } from '../../core/config/schema.ts'
import { strings as configStrings } from '../../core/config/strings.ts'
import { explain, type Language, type Localized, languages, Problem } from '../../core/i18n.ts'
import type { SetupState } from '../../core/ports/setup.ts'
import { type Client, connect } from '../client.ts'
import { keyWhenRunning, sentenceForKey } from '../key.ts'
import { login } from '../login.ts'
import { say, speak } from '../output.ts'
import { answer, canAsk } from './asking.ts'
import { saveValues } from './save.ts'
import { strings } from './strings.ts'

const NAMES: Localized = { en: 'English', 'zh-TW': '繁體中文', 'zh-CN': '简体中文', ja: '日本語', ko: '한국어' }
const MEDIA_KEY = 'media.siliconFlowKey'

const stateOf = (call: Client): Promise<SetupState> =>
  call('call', { name: 'setup.state', input: {} }) as Promise<SetupState>
const askSecret = async (message: Localized): Promise<string> =>
  ((await answer(password({ message: say(message) }))) ?? '').trim()
const askText = (message: Localized, placeholder: string, schema: z.ZodType, fault: Localized): Promise<string> =>
  answer(
    text({
      message: say(message),
      placeholder,
      validate: (value) => (schema.safeParse(value).success ? undefined : say(fault)),
    }),
  )
const skip = (label: Localized): { value: string; label: string } => ({ value: '', label: say(label) })

/** Shows a failure and goes on, so that one wrong answer does not end the wizard. Returns whether it worked. */
async function tried(work: Promise<unknown>): Promise<boolean> {
  try {
    await work
    return true
  } catch (error) {
    log.error(say(explain(error)))
    return false
  }
}

async function save(call: Client, values: Record<string, string>): Promise<void> {
  const { backup } = await saveValues(call, Object.entries(values))
  if (backup) log.message(say(strings.backedUp(backup)))
}

async function askModel(call: Client): Promise<Record<string, string> | undefined> {
  const key = await keyWhenRunning(call)
  log.info(say(sentenceForKey(key)))
  const kind = await answer(
    select({
      message: say(strings.model),
      initialValue: key.found === 'nowhere' ? 'deepseek' : '',
      options: [
        { value: 'deepseek', label: 'DeepSeek' },
        { value: 'endpoint', label: say(strings.endpoint) },
        skip(strings.keep((await call('status')).model ?? '?')),
      ],
    }),
  )
  if (!kind) return undefined
  if (kind === 'deepseek') return { 'deepseek.key': await askSecret(strings.deepseekKey) }
  return {
    'endpoint.url': await askText(strings.url, 'http://127.0.0.1:11434/v1', url, configStrings.notUrl),
    'endpoint.model': await askText(strings.modelName, 'qwen3', word, strings.required),
    'endpoint.key': await askSecret(strings.endpointKey),
  }
}

async function setModel(call: Client): Promise<void> {
  for (let values = await askModel(call); values; values = await askModel(call)) {
    if (!(await tried(save(call, values)))) continue
    log.step(say(strings.trying))
    if (await tried(call('call', { name: 'setup.test', input: {} }))) return log.success(say(strings.answers))
  }
}

function askPlatform(platforms: readonly string[]): Promise<string> {
  const options = [skip(strings.noMore), ...platforms.map((value) => ({ value, label: value }))]
  return answer(select({ message: say(strings.account), options }))
}

export async function connectAccount(
  platform: string | undefined,
  options: Parameters<typeof login>[1],
): Promise<void> {
  if (!platform && !canAsk()) throw new Problem(strings.needsPlatform)
  const chosen = platform ?? (await askPlatform((await stateOf(await connect())).platforms))
  if (chosen) await login(chosen, options)
}

export async function wizard(call: Client): Promise<void> {
  const { platforms, sections } = await stateOf(call)
  const before = (await call('status')).language
  intro('dsh-parley')
  const options = languages.map((value) => ({ value, label: NAMES[value] }))
  const language = await answer(select<Language>({ message: say(strings.language), options, initialValue: before }))
  speak(language)
  if (language !== before) await tried(save(call, { language }))
  await setModel(call)
  for (let platform = await askPlatform(platforms); platform; platform = await askPlatform(platforms))
    await tried(save(call, {}).then(() => login(platform, {})))
  const mediaKey = sections.includes('media') && (await askSecret(strings.mediaKey))
  if (mediaKey) await tried(save(call, { [MEDIA_KEY]: mediaKey }))
  outro(say(strings.done))
}
