import { randomUUID } from 'node:crypto'
import { WebSocketServer } from 'ws'

/** Socket Mode's end of the connection. */
export class SlackSockets {
  /** Connections that other programs hold. */
  others = 0
  /** Connections made so far. */
  opened = 0
  /** Turns new connections away. */
  refusing = false
  #platform
  #tickets = new Set()
  #server = new WebSocketServer({ noServer: true, autoPong: false })
  #live = new Set()
  #unacknowledged = new Map()

  constructor(platform) {
    this.#platform = platform
    platform.server.on('upgrade', (request, socket, head) => {
      platform.require(this.#tickets.delete(request.url), "a socket's address works once")
      if (this.refusing) socket.destroy()
      else this.#server.handleUpgrade(request, socket, head, (client) => this.#greet(client))
    })
  }

  get connected() {
    return this.#live.size > 0
  }

  get drained() {
    return this.#unacknowledged.size === 0
  }

  newAddress() {
    const path = `/link/?ticket=${randomUUID()}`
    this.#tickets.add(path)
    return this.#platform.url.replace('http', 'ws') + path
  }

  #greet(client) {
    this.#live.add(client)
    this.opened++
    client.on('error', () => {})
    client.on('ping', (data) => this.#live.has(client) && client.pong(data))
    client.on('close', () => {
      this.#live.delete(client)
      for (const [id, pending] of this.#unacknowledged) if (pending.client === client) this.#settle(id)
      this.#platform.changed()
    })
    client.on('message', (data) => {
      const { envelope_id } = JSON.parse(data)
      this.#platform.require(this.#unacknowledged.has(envelope_id), 'only an open envelope is acknowledged')
      this.#settle(envelope_id)
    })
    const connection_info = { app_id: this.#platform.appId }
    client.send(JSON.stringify({ type: 'hello', num_connections: this.#live.size + this.others, connection_info }))
    this.#platform.changed()
  }

  #settle(id) {
    this.#unacknowledged.get(id)?.resolve()
    this.#unacknowledged.delete(id)
  }

  /** Resolves once it is acknowledged. With nobody connected it is lost. */
  async deliver(type, payload) {
    const [client] = this.#live
    if (!client) return
    const envelope_id = randomUUID()
    await new Promise((resolve) => {
      this.#unacknowledged.set(envelope_id, { client, resolve })
      client.send(JSON.stringify({ envelope_id, type, payload, accepts_response_payload: type !== 'events_api' }))
    })
  }

  sendRaw(frame) {
    for (const client of this.#live) client.send(frame)
  }

  dismiss(reason) {
    this.sendRaw(JSON.stringify({ type: 'disconnect', reason }))
    this.#live.clear()
  }

  /** The connections stay open, and nothing more comes out of them. */
  stall() {
    this.#live.clear()
  }

  close() {
    for (const client of this.#server.clients) client.terminate()
  }
}
