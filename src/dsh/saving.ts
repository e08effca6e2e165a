import { isOutOfRoom } from '../core/room.ts'
import type { Context, Session } from './types.ts'

/** As much of the inside of dsh 0.1's persistence as it takes to make a session's first write again. */
interface Coordinator {
  readonly live?: Map<Session, { init?: Promise<unknown> }>
  serialize?(id: string, work: () => unknown): Promise<unknown>
  /** Skips the events that are on disk already. */
  appendLiveBatch?(id: string, events: unknown): Promise<unknown>
}

/**
 * Writes out a session's log. If the first write after opening a session has failed, dsh repeats that failure until
 * it is restarted, and nothing public makes it try again. A host of another shape is left alone.
 */
export async function saveSession(ctx: Context, session: Session): Promise<void> {
  try {
    await ctx.sessions.flush(session)
  } catch (error) {
    const persistence = (ctx as { get(name: string): unknown }).get('sessionPersistence')
    const coordinator = (persistence as { coordinator?: Coordinator } | undefined)?.coordinator
    const live = coordinator?.live?.get(session)
    if (
      isOutOfRoom(error) &&
      live?.init &&
      coordinator?.serialize &&
      coordinator.appendLiveBatch &&
      'events' in session
    ) {
      const write = (): unknown => coordinator.appendLiveBatch?.(session.id, session.events)
      live.init = live.init.catch(() => coordinator.serialize?.(session.id, write))
      live.init.catch(() => {})
    }
    throw error
  }
}
