import { randomUUID } from 'node:crypto'
import type { GatewayReadyDispatchData, GatewayReceivePayload, GatewaySendPayload } from 'discord-api-types/v10'
import { WebSocketServer } from 'ws'

const MESSAGE_CONTENT = 1 << 15

/** Discord's gateway: sessions, heartbeats, and the replay of what a resumed session missed. */
export class Gateway {
  heartbeatMs = 41_250
  /** What happens meanwhile is in history only, as if the bot had not been in the server. */
  absent = false
  identifies = 0
  resumes = 0
  sessionsLeft = 1000
  #sessions = new Map()
  #stalled = new WeakSet()
  #platform
  #server

  constructor(platform) {
    this.#platform = platform
    this.#server = new WebSocketServer({ server: platform.server })
    this.#server.on('connection', (socket, request) => {
      platform.require(request.url.endsWith('?v=10&encoding=json'), `the gateway is not at ${request.url}`)
      socket.on('error', () => {})
      socket.on('message', (data) => {
        if (!this.#stalled.has(socket)) this.#hear(socket, JSON.parse(data))
        platform.changed()
      })
      this.#send(socket, { op: 10, d: { heartbeat_interval: this.heartbeatMs }, s: null, t: null })
    })
  }

  get url() {
    return this.#platform.url.replace('http', 'ws')
  }

  #send(socket, payload: GatewayReceivePayload) {
    if (!this.#stalled.has(socket)) socket.send(JSON.stringify(payload))
  }

  #hear(socket, { op, d }: GatewaySendPayload) {
    const platform = this.#platform
    if (op === 1) return this.#send(socket, { op: 11, s: null, t: null })
    platform.require(op === 2 || op === 6, `unexpected opcode ${op}`)
    if (op === 2) this.identifies++
    if (op === 2) platform.require(this.sessionsLeft-- > 0, 'the token is reset after too many sessions')
    if (d.token !== platform.token) return socket.close(4004)
    if (op === 6) return this.#resume(socket, d)
    if (d.intents & MESSAGE_CONTENT && !platform.contentIntent) return socket.close(4014)
    platform.require(d.intents === 37377, `unexpected intents ${d.intents}`)
    const session = { id: randomUUID(), events: [] }
    this.#sessions.set(session.id, session)
    this.#attach(session, socket)
    const ready: GatewayReadyDispatchData = {
      v: 10,
      user: platform.bot,
      guilds: [{ id: platform.guildId, unavailable: true }],
      session_id: session.id,
      resume_gateway_url: this.url,
      application: { id: platform.bot.id, flags: 0 },
    }
    this.#record(session, 'READY', ready)
    this.#record(session, 'GUILD_CREATE', platform.guild())
  }

  #attach(session, socket) {
    session.socket = socket
    socket.on('close', (code) => code === 1000 && this.#sessions.delete(session.id))
  }

  #resume(socket, { session_id, seq }) {
    const session = this.#sessions.get(session_id)
    if (!session) return this.#send(socket, { op: 9, d: false, s: null, t: null })
    this.resumes++
    this.#attach(session, socket)
    for (const event of session.events.slice(seq)) this.#send(socket, event)
    this.#record(session, 'RESUMED', {})
  }

  #record(session, t, d) {
    const event = { op: 0, t, d: structuredClone(d), s: session.events.length + 1 }
    session.events.push(event)
    this.#send(session.socket, event)
  }

  dispatch(t, d) {
    if (this.absent) return
    for (const session of this.#sessions.values()) this.#record(session, t, d)
  }

  /** Sends a frame as it is, however wrong. */
  raw(frame) {
    for (const socket of this.#server.clients) socket.send(JSON.stringify(frame))
  }

  /** Without a code, the connection is cut. */
  close(code?) {
    for (const socket of this.#server.clients) code ? socket.close(code) : socket.terminate()
  }

  /** The sockets stay open, and nothing more goes through them. */
  stall() {
    for (const socket of this.#server.clients) this.#stalled.add(socket)
  }

  forgetSessions() {
    this.#sessions.clear()
  }
}
