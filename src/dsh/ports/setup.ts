import { join, resolve } from 'node:path'
import { DEEPSEEK_PROVIDER } from '../../core/desk.ts'
import { type Localized, Problem } from '../../core/i18n.ts'
import type { KeyPlace, SetupPort } from '../../core/ports/setup.ts'
import { homeOf } from '../home.ts'
import { credentialsFile, DEEPSEEK_KEY } from '../keys.ts'
import { defaultModel } from '../models.ts'
import type { Services } from '../types.ts'
import type { PortNeeds } from './needs.ts'

declare module '../types.ts' {
  interface Services {
    profileContext: { readonly dir?: string }
  }
}

const ENDPOINT = 'parley-endpoint'
const ENDPOINT_KEY = 'PARLEY_ENDPOINT_KEY'
/** dsh's OpenAI client insists on a key, even for a local server that wants none. */
const NO_KEY = 'none'

const useOwnSettings: Localized = {
  en: 'This dsh does not let a plugin choose the model. Choose it in dsh, under Settings.',
  'zh-TW': '這個 dsh 不允許外掛選擇模型，請到 dsh 的設定中選擇。',
  'zh-CN': '这个 dsh 不允许插件选择模型，请到 dsh 的设置中选择。',
  ja: 'この dsh ではプラグインからモデルを選べません。dsh の設定で選んでください。',
  ko: '이 dsh에서는 플러그인이 모델을 고를 수 없습니다. dsh 설정에서 고르세요.',
}
const shadowed = (name: string): Localized => ({
  en: `dsh was started with ${name} in its environment, which wins over a stored key. Restart it without that, and try again.`,
  'zh-TW': `dsh 啟動時的環境變數含有 ${name}，它優先於儲存的金鑰。請移除後重新啟動，再試一次。`,
  'zh-CN': `dsh 启动时的环境变量含有 ${name}，它优先于保存的密钥。请移除后重启，再试一次。`,
  ja: `dsh は環境変数 ${name} 付きで起動されており、保存したキーより優先されます。外して再起動してから、やり直してください。`,
  ko: `dsh가 환경 변수 ${name}과(와) 함께 시작되어 저장된 키보다 우선합니다. 변수를 빼고 다시 시작한 뒤 시도하세요.`,
})
const noSuchModel = (known: string): Localized => ({
  en: `DeepSeek has no such model. It has: ${known}`,
  'zh-TW': `DeepSeek 沒有這個模型。可用的有：${known}`,
  'zh-CN': `DeepSeek 没有这个模型。可用的有：${known}`,
  ja: `DeepSeek にそのモデルはありません。使えるモデル: ${known}`,
  ko: `DeepSeek에 그런 모델이 없습니다. 사용 가능: ${known}`,
})

export function setupPort({ ctx }: PortNeeds): SetupPort {
  function section(name: string): ReturnType<NonNullable<Services['settings']['get']>> {
    try {
      return ctx.get('settings')?.get?.(name)
    } catch {
      // The service was reworked in 0.1.7.
      return undefined
    }
  }

  function keyName(provider: string): string | undefined {
    if (provider === DEEPSEEK_PROVIDER) return section('llm-deepseek')?.apiKeyEnv ?? DEEPSEEK_KEY
    return section('llm-pi-ai')?.providers?.[provider]?.apiKeyEnv
  }

  async function store(name: string, value: string): Promise<void> {
    const credentials = ctx.get('credentials')
    if (!credentials?.set) throw new Problem(useOwnSettings)
    if ((await credentials.describe?.(name))?.writable === false) throw new Problem(shadowed(name))
    await credentials.set(name, value)
  }

  async function select(provider: string, model: string): Promise<void> {
    await ctx.get('agentDefaultModel')?.saveSelection?.({ provider, model })
    const now = defaultModel(ctx)
    if (now?.provider !== provider || now.model !== model) throw new Problem(useOwnSettings)
  }

  const modelsOfDeepSeek = async (): Promise<string[]> =>
    ((await ctx.get('llm')?.listModels(DEEPSEEK_PROVIDER)) ?? []).map(({ id }) => id)

  return {
    async key(): Promise<KeyPlace> {
      const provider = defaultModel(ctx)?.provider ?? DEEPSEEK_PROVIDER
      const name = keyName(provider)
      if (!name) return { found: 'provider', name: provider }
      const found = await ctx.get('credentials')?.resolve(name)
      if (!found) return { found: process.env[name] ? 'environment' : 'nowhere', name }
      if (found.source === 'env') return { found: 'environment', name }
      const files: Record<string, string> = { 'project-env': resolve('.env'), 'user-env': join(homeOf(ctx), '.env') }
      return { found: 'file', name, file: files[found.source ?? ''] ?? credentialsFile(homeOf(ctx)) }
    },

    files() {
      const profile = ctx.get('profileContext')?.dir
      const home = homeOf(ctx)
      return [
        credentialsFile(home),
        join(home, 'settings.yaml'),
        ...(profile ? [join(profile, 'cordis.patch.yml')] : []),
      ]
    },

    async useDeepSeek({ key, model }) {
      // From 0.2.1 nothing is listed until there is a key.
      const known = await modelsOfDeepSeek()
      if (model && known.length > 0 && !known.includes(model)) throw new Problem(noSuchModel(known.join(', ')))
      if (key) await store(keyName(DEEPSEEK_PROVIDER) ?? DEEPSEEK_KEY, key)
      if (!model && defaultModel(ctx)?.provider === DEEPSEEK_PROVIDER) return
      const chosen = model ?? (await modelsOfDeepSeek())[0]
      if (!chosen) throw new Problem(useOwnSettings)
      await select(DEEPSEEK_PROVIDER, chosen)
    },

    async useEndpoint({ url, model, key }) {
      const settings = ctx.get('settings')
      if (!settings?.update) throw new Problem(useOwnSettings)
      // Always written, and first: the last endpoint's key must not go to this one.
      await store(ENDPOINT_KEY, NO_KEY)
      const route = { apiKeyEnv: ENDPOINT_KEY, api: 'openai-completions', baseURL: url, models: [{ id: model }] }
      await settings.update('llm-pi-ai', { providers: { [ENDPOINT]: { displayName: new URL(url).host, ...route } } })
      if (key) await store(ENDPOINT_KEY, key)
      await select(ENDPOINT, model)
    },
  }
}
