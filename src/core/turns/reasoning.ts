import type { Bot } from '../bot.ts'
import type { TurnEvent } from '../harness.ts'
import { State } from '../store/state.ts'
import { beginsInReasoning } from '../text/clean.ts'

/** After reasoning has shown in a model's text, this many responses without any earn its trust back. */
const PROBATION = 3

/**
 * Some servers' templates open the model's reasoning for it, so that it streams as text and only a `</think>` tells
 * that it was not the answer. By then it would have been shown. So each model is judged by its earlier responses.
 */
export class Reasoning {
  readonly #bot: Bot
  /** By model, how many more responses it is not trusted for. Read from the store once. */
  readonly #doubts = new Map<string, number>()
  readonly #stored: State

  constructor(bot: Bot) {
    this.#bot = bot
    this.#stored = new State(bot.store, 'reasoning')
  }

  /** Passes a turn's events on to `watch`, supplying the opening tag where it may be missing. No answer is changed. */
  guard(dshId: string, watch: (event: TurnEvent) => void): (event: TurnEvent) => void {
    let begun = false
    return (event) => {
      if (event.type === 'request') begun = false
      if (event.type === 'delta' && event.text && !begun) {
        begun = true
        if (this.#standingIn(dshId).doubt > 0) return watch({ ...event, text: `<think>${event.text}` })
      }
      watch(event)
      if (event.type === 'response' && event.text.trim()) this.#judge(dshId, event.text)
    }
  }

  /** Asked while the agent is open, since only dsh knows the model that a bound session keeps. */
  #standingIn(dshId: string): { key: string; doubt: number } {
    const model = this.#bot.harness.desk.modelIn(dshId)
    const key = [model?.provider, model?.model, model?.reasoningEffort].join(' ')
    // DeepSeek's own service, by key or by sign-in, sends reasoning apart. Any other model has to show that once.
    const doubt =
      this.#doubts.get(key) ?? this.#stored.get<number>(key) ?? (model?.provider.startsWith('deepseek-') ? 0 : 1)
    this.#doubts.set(key, doubt)
    return { key, doubt }
  }

  #judge(dshId: string, response: string): void {
    const { key, doubt } = this.#standingIn(dshId)
    const left = beginsInReasoning(response) ? PROBATION : Math.max(0, doubt - 1)
    if (left === doubt) return
    this.#doubts.set(key, left)
    this.#stored.set(key, left)
  }
}
