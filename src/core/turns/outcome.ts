import type { Settings } from '../config/schema.ts'
import type { TurnEnd } from '../harness.ts'
import type { Language } from '../i18n.ts'
import { clean } from '../text/clean.ts'
import { unseen } from './ahead.ts'
import { strings } from './strings.ts'

export interface Outcome {
  readonly state: 'answered' | 'failed' | 'stopped'
  readonly reason: string | null
  /** What the chat is still to be told, as Markdown. */
  readonly texts: readonly string[]
}

/** Every way that a turn can end is one answer or one plain sentence. An error's own words never reach a chat. */
export function outcomeOf(end: TurnEnd, shown: string, texts: Settings['texts'], language: Language): Outcome {
  const failed = (reason: string, text: string): Outcome => ({ state: 'failed', reason, texts: [text] })
  switch (end.kind) {
    case 'completed':
    case 'truncated': {
      const answer = clean(end.text)
      if (!answer && end.text.trim()) return failed('only-markup', texts.error ?? strings.failures.other[language])
      if (!answer) return failed('empty', texts.empty ?? strings.empty[language])
      const cut = end.kind === 'truncated'
      const said = [unseen(answer, shown), cut ? strings.truncated[language] : ''].filter(Boolean)
      return { state: 'answered', reason: cut ? 'truncated' : null, texts: said }
    }
    case 'failed':
      return failed(end.failure, texts.error ?? strings.failures[end.failure][language])
    case 'blocked':
      return failed('blocked', strings.blocked[language])
    case 'cut-off':
      return failed('cut-off', strings.cutOff[language])
    case 'cancelled':
      return { state: 'stopped', reason: 'elsewhere', texts: [strings.stoppedElsewhere[language]] }
  }
}
