import { EventEmitter, once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'

/** Time as the simulators see it. A test moves it together with the bot's. */
export class TestClock {
  offset = 0
  now = () => Date.now() + this.offset
}

/** For the platforms that go by a media type: one for each kind, with a name to match. */
export const TYPICAL = {
  picture: ['image/png', 'image.png'],
  sticker: ['image/png', 'sticker.png'],
  voice: ['audio/mpeg', 'voice-message.mp3'],
  video: ['video/mp4', 'clip.mp4'],
  file: ['application/octet-stream', 'file'],
}

/** A form's file comes as `{ name, bytes }`. */
async function bodyOf(type, raw) {
  if (!type.startsWith('multipart/')) return type.includes('json') && raw.length ? JSON.parse(raw.toString()) : {}
  const body = {}
  for (const [key, value] of await new Response(raw, { headers: { 'content-type': type } }).formData())
    body[key] = typeof value === 'string' ? value : { name: value.name, bytes: Buffer.from(await value.arrayBuffer()) }
  return body
}

/** An HTTP server on loopback whose state a test can wait on. */
export class Simulator {
  url = ''
  /** Every way in which the client broke the protocol. Tests expect none. */
  violations: string[] = []
  /** Fails sends: `500` and `drop` before taking them, `lose` and `hang` after. */
  outage: '500' | 'drop' | 'lose' | 'hang' | undefined
  failedSends = 0
  /** The outages in which the platform leaves a send's fate unknowable. */
  unknowable: string[] = []
  /** The ports that it has been called from. */
  callers = new Set()
  /** What people have sent, by its path here, and how often any of it was fetched. */
  offers = new Map()
  downloads = 0
  #changes = new EventEmitter().setMaxListeners(0)
  server = createServer({ keepAliveTimeout: 120_000 }, async (request, response) => {
    try {
      const raw = await buffer(request)
      const json = (value, status = 200, headers = {}) => {
        response.writeHead(status, { 'content-type': 'application/json', ...headers })
        response.end(typeof value === 'string' ? value : JSON.stringify(value))
      }
      const body = await bodyOf(request.headers['content-type'] ?? '', raw)
      await this.handle({ request, response, url: new URL(request.url, this.url), raw, body, json })
    } catch (error) {
      if (!request.aborted) this.violations.push(`${request.url}: ${error.stack}`)
      response.destroy()
    }
    this.changed()
  })

  /** Whether the bot has stored everything that was said. */
  get drained() {
    return true
  }

  async start() {
    this.server.on('connection', (socket) => this.callers.add(socket.remotePort))
    await once(this.server.listen(0, '127.0.0.1'), 'listening')
    this.url = `http://127.0.0.1:${this.server.address().port}`
    return this
  }

  async stop() {
    this.server.close()
    this.server.closeAllConnections()
  }

  handle(_call): unknown {
    throw new Error('not implemented')
  }

  /** Answers with the file on offer at `path`. */
  hand({ response }, path) {
    this.downloads++
    response.writeHead(this.offers.get(path) ? 200 : 404).end(this.offers.get(path))
  }

  require(condition, what) {
    if (!condition) this.violations.push(what)
  }

  /** Runs a send through the current outage. `take` accepts it, and returns the arguments of `json`. */
  throughOutage({ response, json }, take) {
    const { outage } = this
    if (outage) this.failedSends++
    if (outage === '500') return json({ message: 'Internal server error' }, 500)
    if (outage === 'drop') return response.destroy()
    const answer = take()
    if (outage === 'lose') response.destroy()
    else if (outage !== 'hang') json(...answer)
  }

  changed() {
    this.#changes.emit('change')
  }

  /** Resolves with the first truthy value of `check`, which is tried after each change. */
  until(check, what = String(check), timeoutMs = 20_000) {
    const overdue = new Error(`Gave up waiting for ${what}`)
    return new Promise((resolve, reject) => {
      const attempt = () => {
        const value = check()
        if (value) finish(() => resolve(value))
      }
      const finish = (settle) => {
        clearTimeout(timer)
        this.#changes.off('change', attempt)
        settle()
      }
      const timer = setTimeout(() => finish(() => reject(overdue)), timeoutMs)
      this.#changes.on('change', attempt)
      attempt()
    })
  }
}

/** What one chat's phone shows. */
export class Phone {
  bubbles = []
  #read = 0
  #platform

  constructor(platform) {
    this.#platform = platform
  }

  get texts() {
    return this.bubbles.map(({ text }) => text)
  }

  /** The texts that `next` has not yet returned. */
  get unread() {
    return this.texts.slice(this.#read)
  }

  show(bubble) {
    this.bubbles.push({ ...bubble, at: performance.now() })
    this.#platform.changed()
  }

  async nextBubble(timeoutMs?) {
    const index = this.#read++
    return this.#platform.until(
      () => this.bubbles[index],
      `bubble ${index + 1} after ${JSON.stringify(this.texts.slice(-3)).slice(0, 300)}`,
      timeoutMs,
    )
  }

  async next(timeoutMs?) {
    return (await this.nextBubble(timeoutMs)).text
  }

  /** The next bubble, which must be a file: its `kind`, its `name` where the app shows one, and its `bytes`. */
  async nextFile(timeoutMs?) {
    const { file, text } = await this.nextBubble(timeoutMs)
    if (!file) throw new Error(`Expected a file, and got: ${text}`)
    return file
  }

  async ask(text, extra?) {
    await this.say(text, extra)
    return this.next()
  }

  /** `kind` is `picture`, `sticker`, `voice`, `video` or `file`. Only a file has a name on every platform. */
  sendFile(_file: { kind; bytes; name?; caption?; from? }): unknown {
    throw new Error('not implemented')
  }

  say(_text, _extra?): unknown {
    throw new Error('not implemented')
  }
}
