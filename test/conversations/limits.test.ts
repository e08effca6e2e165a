import { execFileSync } from 'node:child_process'
import { readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { afterEach, beforeAll, describe, expect, test } from 'vitest'
import { calls, gate, says } from '../simulators/model.ts'
import { eventually } from '../support/dsh.ts'
import { sharedWorld } from '../support/worlds.ts'

const MB = 2 ** 20
const HEAP_MB = 192
/** Buffers lie outside the heap, so the system caps them. An input of `FAR` bytes cannot be held. */
const ROOM = 384 * MB
const FAR = 1024 * MB

const endless = (bytes) => Readable.from(Array(bytes / MB).fill(Buffer.alloc(MB, ' ')))

describe.runIf(process.platform === 'linux')('with the default limits, and memory capped', () => {
  const world = sharedWorld({
    on: ['line'],
    configure(config, world) {
      world.env.NODE_OPTIONS = `--max-old-space-size=${HEAP_MB}`
      world.line.quota = undefined
      config.accounts.line.groups = [world.line.group('club').id]
    },
  })
  const { line, model } = world
  const event = (chat, text) => chat.event({ type: 'message', message: { type: 'text', id: line.nextId(), text } })
  const flood = async (events) => {
    for (let at = 0; at < events.length; at += 500) expect(await line.post(events.slice(at, at + 500))).toBe(200)
  }
  const reasons = async (chat) => (await world.traces(chat)).map(({ reason }) => reason)

  beforeAll(async () => {
    await world.member('line').ask('warm up')
    const { pid } = world.dsh.child
    const used = 1024 * Number(/VmData:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1])
    execFileSync('prlimit', [`--pid=${pid}`, `--data=${used + ROOM}`])
  })

  afterEach(async () => {
    expect(await line.user('member100').ask('still there?')).toBe('echo: still there?')
  })

  test.for([
    ['declared', { 'content-length': FAR }],
    ['not declared', {}],
  ])('a webhook body of 1 GB, its length %s, is refused before it has all been sent', async ([, headers]) => {
    const body = endless(FAR)
    const call = request(line.webhookUrl, { method: 'POST', headers })
    const sending = pipeline(body, call).catch(() => {})
    const status = await new Promise((resolve) => call.on('response', ({ statusCode }) => resolve(statusCode)))
    expect([status, body.readableEnded]).toEqual([413, false])
    call.destroy()
    await sending
  })

  test('a file of 1 GB is refused unfetched if its size is known, and cut off at the limit if not', async () => {
    const { hand } = line
    const body = endless(FAR)
    let downloads = 0
    line.hand = ({ response }) => ++downloads && pipeline(body, response).catch(() => {})
    const refused = async (file) => {
      const owner = world.owner('line')
      await owner.sendFile({ ...file, bytes: { length: FAR } })
      await line.until(() => owner.texts.some((text) => text.endsWith('too large. The limit here is 100 MB.')))
      return downloads
    }
    expect(await refused({ kind: 'file', name: 'huge.bin' })).toBe(0)
    expect([await refused({ kind: 'video' }), body.readableEnded]).toEqual([1, false])
    line.hand = hand
    expect(Number.parseInt(execFileSync('du', ['-sm', world.path('parley')], { encoding: 'utf8' }), 10)).toBeLessThan(
      20,
    )
  })

  test('a text of 2,000,000 characters is refused, and the model sees none of it', async () => {
    const mei = world.member('line')
    expect(await mei.ask('lengthy '.repeat(250_000))).toMatch(/longer than 100000 characters/)
    expect([await reasons(mei), model.about('lengthy')]).toEqual([['too-long'], []])
  })

  test('of 1,000 messages to a busy chat, 50 wait, and the chat is told once', async () => {
    const [owner, held] = [world.owner('line'), gate()]
    model.when('take your time', calls('parley_read', {}), says('Done', { after: held.opened }))
    await owner.say('take your time')
    // Before a tool has run, further lines would join the request.
    await model.asked('take your time', 2)
    await flood(Array.from({ length: 999 }, (_, index) => event(owner, `more ${index}`)))
    expect(await owner.next()).toMatch(/^50 messages are already waiting/)
    const refused = (await reasons(owner)).filter((reason) => reason === 'queue-full').length
    held.open()
    await world.settled()
    expect(999 - refused).toBe(50)
    expect(owner.texts.filter((text) => text.includes('already waiting'))).toHaveLength(1)
  })

  test("of a member's 1,000 messages in a minute, 30 are taken, and they are told once", async () => {
    const mei = world.member('line')
    await flood(Array.from({ length: 1000 }, (_, index) => event(mei, `hurry ${index}`)))
    await world.settled()
    expect((await reasons(mei)).filter((reason) => reason === 'too-fast')).toHaveLength(970)
    expect(new Set(model.about('hurry').flatMap(({ prompt }) => prompt.match(/hurry \d+/g))).size).toBe(30)
    expect(mei.texts.filter((text) => !text.startsWith('echo'))).toHaveLength(1)
  })

  test('an export of 1 GB is refused unread, and an upload at the piece that passes 50 MB', async () => {
    const contact = { account: 'line', id: line.group('club').id }
    const path = world.path('user', 'export.txt')
    writeFileSync(path, '')
    truncateSync(path, FAR)
    await expect(world.call('groups.import', { contact, from: { path } })).rejects.toThrow('larger than 52428800 bytes')
    const data = Buffer.alloc(MB / 2).toString('base64')
    let offset = 0
    const upload = async () => {
      while (offset < FAR) ({ offset } = await world.call('groups.upload', { contact, offset, data }))
    }
    await expect(upload()).rejects.toThrow('larger than 52428800 bytes')
    expect(offset).toBe(50 * MB)
  })

  test('of 5,000 strangers, 500 are kept, and the rest get nothing', async () => {
    const strangers = Array.from({ length: 5000 }, () => world.stranger('line'))
    await flood(strangers.map((stranger) => event(stranger, 'let me in')))
    await eventually(() => strangers.slice(0, 500).every(({ texts }) => texts.length === 1), 'each notice')
    expect((await world.admin('status')).pending).toBe(500)
    expect([strangers.slice(500).flatMap(({ texts }) => texts), model.about('let me in')]).toEqual([[], []])
  })
})
