import { createInterface, type Interface } from 'node:readline'
import { password, text } from '@clack/prompts'
import { renderUnicodeCompact } from 'uqr'
import type { LoginDone } from '../admin/login.ts'
import { Problem } from '../core/i18n.ts'
import type { LoginStep } from '../core/login.ts'
import { connect } from './client.ts'
import { EXIT } from './exit.ts'
import { type JsonOption, printJson, say } from './output.ts'
import { answer } from './setup/asking.ts'
import { strings } from './strings.ts'

interface Options extends JsonOption {
  readonly account?: string
  readonly owner?: boolean
  readonly member?: boolean
  readonly users?: string[]
  readonly set?: Record<string, string>
}

/** The light modules are the ones drawn, so the colours are fixed: a camera cannot read a code in negative. */
function drawQr(content: string): string {
  const code = renderUnicodeCompact(content, { border: 2 })
  return process.stdout.isTTY && !process.env.NO_COLOR ? code.replace(/^.+$/gm, '\x1b[97;40m$&\x1b[0m') : code
}

function draw(step: LoginStep | LoginDone): void {
  if (step.type === 'qr') console.log(`${say(step.text)}\n${drawQr(step.content)}\n${step.content}`)
  else if (step.type !== 'done') console.log(say(step.text))
  else {
    const { account, next, pairing } = step
    const lines = [account && strings.saved(account), next, pairing && strings.pairingCode[pairing.role](pairing.code)]
    console.log(lines.flatMap((line) => (line ? say(line) : [])).join('\n'))
  }
}

export async function login(
  platform: string,
  { account, owner, member, users, set = {}, json }: Options,
): Promise<void> {
  const call = await connect()
  const { id } = await call('startLogin', {
    platform,
    account,
    role: owner ? 'owner' : member ? 'member' : undefined,
    settings: set,
    users,
  })
  const interactive = process.stdin.isTTY && !json
  let piped: Interface | undefined
  let lines: AsyncIterator<string> | undefined
  const ask = async (message: string, secret: boolean | undefined): Promise<string | undefined> => {
    if (interactive) return (await answer((secret ? password : text)({ message }), strings.loginCancelled)) ?? ''
    piped ??= createInterface({ input: process.stdin })
    lines ??= piped[Symbol.asyncIterator]()
    return (await lines.next()).value as string | undefined
  }
  // Otherwise the bot would go on polling, and a code that was left on screen could still be scanned.
  process.once('SIGINT', () => void call('cancelLogin', { id }).finally(() => process.exit(EXIT.cancelled)))
  try {
    for (let input: string | undefined; ;) {
      const step: LoginStep | LoginDone = await call('continueLogin', { id, input })
      if (json) printJson(step)
      else if (step.type !== 'input' || !interactive) draw(step)
      if (step.type === 'done') return
      input = step.type === 'input' ? await ask(say(step.text), step.secret) : undefined
      if (step.type === 'input' && input === undefined) throw new Problem(strings.loginCancelled)
    }
  } finally {
    piped?.close()
    await call('cancelLogin', { id }).catch(() => {})
  }
}
