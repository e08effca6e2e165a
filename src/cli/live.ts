import { confirm } from '@clack/prompts'
import { about, type Check, check } from '../core/checkup.ts'
import { type Localized, Problem } from '../core/i18n.ts'
import { clientFor, runningHome } from './client.ts'
import { passes, printChecks } from './doctor.ts'
import { likelyHome } from './home.ts'
import { type JsonOption, printJson, say } from './output.ts'
import { answer, canAsk } from './setup/asking.ts'
import { strings as common } from './strings.ts'

/** What the command reads of the bot's plan. */
interface Plan {
  readonly lines: readonly Localized[]
  readonly accounts: readonly string[]
  readonly steps: readonly string[]
  readonly obstacles: readonly Check[]
}

const strings = {
  goOn: { en: 'Go ahead?', 'zh-TW': '要開始嗎？', 'zh-CN': '要开始吗？', ja: '実行しますか？', ko: '진행할까요?' },
  notBegun: {
    en: 'Nothing was sent or spent. To go ahead without being asked, add --yes.',
    'zh-TW': '沒有傳送任何東西，也沒有花費。若要不經詢問直接執行，請加上 --yes。',
    'zh-CN': '没有发送任何东西，也没有花费。要不经询问直接执行，请加上 --yes。',
    ja: '何も送信せず、費用も発生していません。確認なしで実行するには --yes を付けてください。',
    ko: '아무것도 보내거나 쓰지 않았습니다. 묻지 않고 진행하려면 --yes 를 붙이세요.',
  },
  waiting: {
    en: 'Answer the question in the chat.',
    'zh-TW': '請在聊天室回答問題。',
    'zh-CN': '请在聊天中回答问题。',
    ja: 'チャットで質問に答えてください。',
    ko: '채팅에서 질문에 답하세요.',
  },
} satisfies Record<string, Localized>

/** Exits with 1 if any step fails, or none was allowed to run. */
export async function live({ live, yes, json }: JsonOption & { live: string | true; yes?: boolean }): Promise<void> {
  const home = await runningHome()
  if (!home) throw new Problem(common.notRunning(likelyHome()))
  const call = async <T = Check[]>(name: string, input: object): Promise<T> =>
    (await clientFor(home)('call', { name: `live.${name}`, input })) as T
  const checks: Check[] = []
  const tell = (text: Localized): unknown => json || console.log(say(text))
  const report = (found: readonly Check[]): boolean => {
    checks.push(...found)
    if (!json) printChecks(found)
    return passes(found)
  }

  const plan = await call<Plan>('plan', live === true ? {} : { account: live })
  plan.lines.forEach(tell)
  report(plan.obstacles)
  if (yes || (!json && canAsk() && (await answer(confirm({ message: say(strings.goOn) }))))) {
    for (const account of plan.accounts) {
      for (const step of plan.steps) {
        if (step === 'question') tell(about(account, strings.waiting))
        // More samples would only queue up behind one that is held.
        if (!report(await call('chat', { account, step }))) break
      }
    }
    report(await call('model', {}))
  } else report([check('live', 'fail', strings.notBegun)])
  if (json) printJson({ ok: passes(checks), plan: plan.lines, checks })
  if (!passes(checks)) process.exitCode = 1
}
