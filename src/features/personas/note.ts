import type { Bot } from '../../core/bot.ts'
import { State } from '../../core/store/state.ts'
import type { Note } from '../../core/turns/notes.ts'
import type { Catalog } from './catalog.ts'
import type { Choices } from './choices.ts'

const DROPPED = '[The persona given earlier in this chat no longer applies. Drop its name and its manner of speech.]'

export function framed(text: string): string {
  return `[Your persona from now on, replacing any other. Keep to each person's language and script.]\n${text.trim()}\n[End of persona]`
}

/** Tells a session its persona. dsh-persona-dafeiyu's come this way too, as a confined agent never sees its prompt. */
export function personaNote({ store, log }: Bot, catalog: Catalog, choices: Choices): Note {
  const { dafeiyu } = catalog
  const inCharacter = new State(store, 'persona-sessions')
  const warn = (error: unknown): null => {
    log.warn('dsh-persona-dafeiyu did not answer as expected', error)
    return null
  }
  return async ({ chat, session }) => {
    await dafeiyu.refresh()
    const persona = choices.inForce(chat.contact_id)
    const text = await catalog.fullTextOf(persona).catch(warn)
    // At every turn, because it forgets when it is reloaded. Where it gives no text, it is left to speak itself.
    if (session.reach === 'host' && dafeiyu.isInstalled)
      await dafeiyu.setSession(session.dsh_id, (text === undefined && persona.theirs?.id) || null).catch(warn)
    // The session keeps what it last heard.
    if (text === null) return undefined
    const wasInCharacter = inCharacter.get(session.dsh_id)
    if (!text?.trim()) return wasInCharacter ? DROPPED : undefined
    if (!wasInCharacter) inCharacter.set(session.dsh_id, true)
    return framed(text)
  }
}
