import { setTimeout as sleep } from 'node:timers/promises'
import { Simulator } from './server.ts'

const STAMP = /^\[\d{4}-\d\d-\d\d .*\]$/m

export const says = (text, options = {}) => ({ text, ...options })
export const calls = (name, args, options = {}) => ({ call: { name, args }, ...options })
export const fails = (status, message = 'failed') => ({ status, message })

/** Holds a reply until the test opens it. */
export function gate() {
  const { promise, resolve } = Promise.withResolvers()
  return { opened: promise, open: resolve }
}

/**
 * DeepSeek's chat completions, as a stream. By default it echoes the newest prompt. A reply is an object with:
 * `text` (or an array of pieces, in which a promise is waited for), `reasoning`, `call`, `status`, `finish`, `tokens`,
 * `after` (a delay or a promise), `overMs` (spreads the text over that time) and `breaks` (drops the stream).
 */
export class ModelSimulator extends Simulator {
  requests = []
  /** Applies to every reply that does not set its own. */
  delayMs = 0
  #scripts = []

  /** While the newest user message matches, requests get these replies in turn. The last one repeats. */
  when(pattern, ...replies) {
    this.#scripts.unshift({ pattern, replies })
  }

  about(text) {
    return this.requests.filter(({ prompt }) => prompt.includes(text))
  }

  asked(text, count = 1) {
    return this.until(() => this.about(text)[count - 1], `request ${count} about ${text}`)
  }

  async handle({ request, response, raw, body, json }) {
    const users = body.messages.filter(
      ({ role, content }) => role === 'user' && !/^(Current runtime context|<system-reminder>)/.test(content),
    )
    const content = users.at(-1)?.content ?? ''
    const prompt = Array.isArray(content) ? content.map(({ text }) => text ?? '').join('') : content
    const record = {
      body,
      prompt,
      raw: raw.toString(),
      bytes: raw.length,
      session: request.headers['x-deepseek-harness-session-id'],
      tools: (body.tools ?? []).map((tool) => tool.function.name),
      toolResult: body.messages.findLast(({ role }) => role === 'tool')?.content,
      firstTokenAt: 0,
      closedAt: 0,
    }
    response.on('close', () => {
      record.closedAt = performance.now()
      this.changed()
    })
    this.requests.push(record)
    this.changed()

    const script = this.#scripts.find(({ pattern }) =>
      typeof pattern === 'string' ? prompt.includes(pattern) : pattern.test(prompt),
    )
    const scripted = script && (script.replies.length > 1 ? script.replies.shift() : script.replies[0])
    const words = prompt
      .split(STAMP)
      .slice(STAMP.test(prompt) ? 1 : 0)
      .map((part) => part.trim())
    const reply = (typeof scripted === 'function' ? scripted(record) : scripted) ?? says(`echo: ${words.join(' + ')}`)
    const after = reply.after ?? this.delayMs
    if (after) await (typeof after === 'number' ? sleep(after) : after)
    if (reply.status) return json({ error: { message: reply.message } }, reply.status)
    await this.#stream(response, reply, record)
  }

  async #stream(response, reply, record) {
    const event = (data) => response.write(`data: ${JSON.stringify(data)}\n\n`)
    const delta = (fields) => {
      record.firstTokenAt ||= performance.now()
      event({ choices: [{ index: 0, delta: fields }] })
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    if (reply.reasoning) delta({ reasoning_content: reply.reasoning })
    const pieces = reply.overMs ? reply.text.match(/.{1,15}/gsu) : [reply.text ?? []].flat()
    const started = performance.now()
    for (const [index, piece] of pieces.entries()) {
      if (response.destroyed) return
      if (typeof piece === 'string') delta({ content: piece })
      else await piece
      if (reply.overMs)
        await sleep(Math.max(0, started + (reply.overMs * (index + 1)) / pieces.length - performance.now()))
    }
    if (reply.breaks) return void response.end()
    if (reply.call) {
      const call = { name: reply.call.name, arguments: JSON.stringify(reply.call.args) }
      delta({ tool_calls: [{ index: 0, id: `call_${this.requests.length}`, type: 'function', function: call }] })
    }
    const prompt_tokens = reply.tokens ?? Math.ceil(record.bytes / 4)
    event({
      choices: [{ index: 0, delta: {}, finish_reason: reply.finish ?? (reply.call ? 'tool_calls' : 'stop') }],
      usage: {
        prompt_tokens,
        completion_tokens: 10,
        total_tokens: prompt_tokens + 10,
        prompt_cache_hit_tokens: reply.cached,
      },
    })
    response.end('data: [DONE]\n\n')
  }
}
