import { Problem } from '../../core/i18n.ts'
import { connect } from '../client.ts'
import { keyWhenRunning, sentenceForKey } from '../key.ts'
import { say } from '../output.ts'
import { canAsk } from './asking.ts'
import { saveValues } from './save.ts'
import { strings } from './strings.ts'
import { wizard } from './wizard.ts'

function pairOf(text: string): [string, string] {
  const [, key, value = ''] = /^([^=\s]+)\s*=(.*)$/s.exec(text.trim()) ?? []
  // The text is not repeated: it may be a key that lacks its name.
  if (!key) throw new Problem(strings.notPair)
  return [key, value.trim()]
}

export async function setup({ yes, set = [] }: { yes?: boolean; set?: string[] }): Promise<void> {
  const values = set.map(pairOf)
  if (!yes && !canAsk()) throw new Problem(strings.needsTerminal)
  const call = await connect()
  if (values.length > 0) {
    const { backup } = await saveValues(call, values)
    console.log(say(strings.saved(values.map(([key]) => key).join(', '))))
    if (backup) console.log(say(strings.backedUp(backup)))
  }
  if (yes) console.log(say(sentenceForKey(await keyWhenRunning(call))))
  else await wizard(call)
}
