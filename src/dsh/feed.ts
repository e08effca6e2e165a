import { randomUUID } from 'node:crypto'
import type { Watcher } from '../core/desk.ts'
import type { TurnEnd, TurnEvent } from '../core/harness.ts'
import { onceThereIsRoom } from '../core/room.ts'
import type { Tasks } from '../core/tasks.ts'
import { hasBackgroundWork } from './background.ts'
import { endOf, textOf } from './endings.ts'
import { lent, ownReach, parentOf, RELAYED } from './ids.ts'
import { saveSession } from './saving.ts'
import type { Agent, Chunk, Context, EndReason, Events, Session, SessionEvent, UserMessage } from './types.ts'

const CUT_OFF =
  '[A full disk cut your last turn off, and the user has heard nothing of it. Tell them what came of your background work. Do not repeat an action that may have been done.]'

interface Request {
  readonly message: UserMessage
  readonly watch: (event: TurnEvent) => void
  readonly end: (end: TurnEnd) => void
}

interface Turn {
  /** Ours, typed in the web UI, or woken by background work. */
  origin: 'chat' | 'desk' | 'background'
  text: string
  /** What was typed at the desk. */
  prompt?: string
  signal?: AbortSignal
}

interface Track {
  /** Ours, from when it is handed to dsh until its turn ends. */
  request?: Request | undefined
  turn?: Turn | undefined
  /** Whether background work that ends now may have been asked for from the chat. */
  chatIsWaiting: boolean
}

/** Maps dsh's events to turns. An idle agent does not mean that our message was answered; only its turn's end does. */
export class Feed {
  readonly #ctx: Context
  readonly #tracks = new WeakMap<Session, Track>()
  onFollowUp: (sessionId: string, end: TurnEnd) => void = () => {}
  watcher: Watcher | undefined
  readonly #tasks: Tasks

  constructor(ctx: Context, tasks: Tasks) {
    this.#ctx = ctx
    this.#tasks = tasks
    const on = <Name extends keyof Events>(name: Name, listener: Events[Name]): unknown =>
      ctx.on(name, listener, { global: true })
    on('agent/inbox/claimed', ({ agent, message }) => this.#claimed(agent, message))
    on('agent/created', ({ agent: { session } }) => {
      const parent = ctx.agents.get(parentOf(session) ?? '')
      if (parent && lent.has(parent.session)) lent.add(session)
    })
    on('session/event', (session, event) => this.#event(session, event))
    // Only one of the two stream feeds fires on a given host.
    on('agent/assistant-stream', ({ agent, frame }) => {
      const track = this.#tracks.get(agent.session)
      if (frame.type === 'start') emit(track, { type: 'request' })
      else if (frame.chunk) stream(track, frame.chunk)
    })
    on('agent/inbox/discarded', ({ agent, message }) => {
      const request = this.#tracks.get(agent.session)?.request
      // Later, because waking a parked message discards it too.
      if (request?.message.id === message.id)
        tasks.run('discarded', () => Promise.resolve().then(() => this.#ifDropped(agent, request)))
    })
    on('agent/disposed', ({ agent }) => this.#tracks.get(agent.session)?.request?.end({ kind: 'cut-off' }))
    on('agent/pre-step', ({ agent, signal }, next) => {
      const turn = this.#tracks.get(agent.session)?.turn
      if (turn) turn.signal = signal
      return next()
    })
    on('agent/status', ({ agent, status }) => {
      const track = this.#tracks.get(agent.session)
      if (status !== 'idle' || !track) return
      // See `cancelTurn`: a turn that somebody else aborts may end without saying so.
      if (track.turn) this.#ended(agent.session, track, { kind: 'aborted', reason: track.turn.signal?.reason })
      if (track.request) tasks.run('wake', () => Promise.resolve().then(() => this.#wakeParked(agent)))
    })
  }

  /** Throws, having started nothing, if the agent takes no more input. */
  run(agent: Agent, message: UserMessage, watch: (event: TurnEvent) => void, signal: AbortSignal): Promise<TurnEnd> {
    const { promise, resolve } = Promise.withResolvers<TurnEnd>()
    const track = this.#trackOf(agent.session)
    const end = (result: TurnEnd): void => {
      track.request = undefined
      signal.removeEventListener('abort', cancel)
      this.#tasks.signal.removeEventListener('abort', unload)
      resolve(result)
    }
    // Our listeners are gone by the time that dsh would tell of it.
    const unload = (): void => end({ kind: 'cut-off' })
    const cancel = (): void => {
      try {
        if (track.turn?.origin === 'chat') return cancelTurn(agent)
        agent.inbox.remove(message.id)
      } catch {
        // It is closing, which ends the turn as well. A throw from an abort listener would end the process.
      }
      end({ kind: 'cancelled' })
    }
    track.request = { message, watch, end }
    signal.addEventListener('abort', cancel)
    this.#tasks.signal.addEventListener('abort', unload)
    try {
      agent.followup(message)
    } catch (error) {
      end({ kind: 'cancelled' })
      throw error
    }
    return promise
  }

  /** Whether the running turn is one that the chat will hear the result of. */
  concernsChat(agent: Agent): boolean {
    const track = this.#tracks.get(agent.session)
    return track?.turn?.origin === 'chat' || this.isFollowUp(agent)
  }

  isFollowUp(agent: Agent): boolean {
    const track = this.#tracks.get(agent.session)
    return track?.turn?.origin === 'background' && track.chatIsWaiting
  }

  isWatched(agent: Agent): boolean {
    return (
      this.originOf(agent) === 'desk' && !this.#tasks.signal.aborted && Boolean(this.watcher?.watches(agent.session.id))
    )
  }

  originOf(agent: Agent): Turn['origin'] | undefined {
    return this.#tracks.get(agent.session)?.turn?.origin
  }

  #trackOf(session: Session): Track {
    const track = this.#tracks.get(session) ?? { chatIsWaiting: Boolean(ownReach(session.id)) }
    this.#tracks.set(session, track)
    return track
  }

  #isQueued(agent: Agent, request: Request): boolean {
    return agent.inbox.nextTurn.some(({ id }) => id === request.message.id)
  }

  #ifDropped(agent: Agent, request: Request): void {
    const track = this.#trackOf(agent.session)
    if (track.request === request && track.turn?.origin !== 'chat' && !this.#isQueued(agent, request))
      request.end({ kind: 'cut-off' })
  }

  /** After somebody else's turn fails or is stopped, dsh leaves what was queued behind it where it is. */
  #wakeParked(agent: Agent): void {
    const { request } = this.#trackOf(agent.session)
    if (request && agent.status === 'idle' && agent.inbox.remove(request.message.id)) agent.followup(request.message)
  }

  #claimed(agent: Agent, message: UserMessage): void {
    if (agent.session.header.origin === 'subagent') return
    const track = this.#trackOf(agent.session)
    track.turn ??= { origin: 'background', text: '' }
    if (message.id === track.request?.message.id) {
      track.turn.origin = 'chat'
      track.chatIsWaiting = true
    } else if (message.source.kind === 'user' && track.turn.origin === 'background') {
      track.turn.origin = 'desk'
      track.turn.prompt = textOf(message.content)
      track.chatIsWaiting &&= hasBackgroundWork(this.#ctx, agent)
    }
    if (!ownReach(agent.session.id) && this.concernsChat(agent)) lent.add(agent.session)
    else lent.delete(agent.session)
  }

  #event(session: Session, event: SessionEvent): void {
    const track = this.#tracks.get(session)
    const turn = track?.turn
    if (!track || !turn) return
    switch (event.type) {
      case 'assistant/chunk':
        return stream(track, event.data.chunk)
      case 'step/start':
      case 'llm/retry':
        return emit(track, { type: 'request' })
      case 'compaction/summary':
        return emit(track, { type: 'compacted' })
      case 'user/message':
        if (event.data.id === track.request?.message.id) emit(track, { type: 'admitted' })
        return
      case 'assistant/message': {
        const text = textOf(event.data.message.content)
        turn.text = text || turn.text
        return emit(track, { type: 'response', text })
      }
      case 'tool/call':
        return emit(track, { type: 'tool', name: event.data.name, arguments: event.data.arguments })
      case 'turn/end':
        return this.#ended(session, track, event.data.reason)
    }
  }

  #ended(session: Session, track: Track, reason: EndReason): void {
    const { origin, text = '', prompt = '' } = track.turn ?? {}
    track.turn = undefined
    if (origin === 'chat') track.request?.end(endOf(reason, text))
    else if (origin === 'background' && track.chatIsWaiting) this.#followUp(session, track, endOf(reason, text), reason)
    else if (origin === 'desk' && !this.#tasks.signal.aborted)
      this.#tasks.run('mirroring', () => this.watcher?.ended(session.id, prompt, endOf(reason, text)))
    // A lent session is the desk's again, unless the chat has left work behind in it.
    const agent = lent.delete(session) && this.#ctx.agents.get(session.id)
    if (agent) track.chatIsWaiting = agent.inbox.nextTurn.length > 0 || hasBackgroundWork(this.#ctx, agent)
  }

  /** A turn that background work began has no message to be tried again from, so after a full disk the agent is woken. */
  #followUp(session: Session, track: Track, end: TurnEnd, { error }: EndReason): void {
    if (end.kind !== 'cut-off' || !error) return this.onFollowUp(session.id, end)
    this.#tasks.run('waking after a full disk', async () => {
      await onceThereIsRoom(this.#tasks, () => saveSession(this.#ctx, session))
      const agent = this.#ctx.agents.get(session.id)
      if (!agent || this.#tasks.signal.aborted) return
      track.chatIsWaiting = true
      const content = [{ type: 'text', text: CUT_OFF }]
      agent.followup({ id: `parley-${randomUUID()}`, role: 'user', content, source: { kind: RELAYED } })
    })
  }
}

/**
 * The cause is frozen because Node's `fetch` puts a hidden `stack` on the reason that it is aborted with, after
 * which dsh refuses to log it, and the turn never gets its `turn/end`.
 */
export function cancelTurn(agent: Agent): void {
  agent.cancel(Object.freeze({ kind: 'user' }), { keepInbox: true })
}

function emit(track: Track | undefined, event: TurnEvent): void {
  if (track?.turn?.origin === 'chat') track.request?.watch(event)
}

function stream(track: Track | undefined, chunk: Chunk): void {
  if (chunk.type.endsWith('-delta'))
    emit(track, { type: 'delta', text: chunk.type === 'text-delta' ? (chunk.text ?? '') : '' })
}
