import { createHash } from 'node:crypto'
import * as fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { Ilink, parseJson } from '../../src/channels/wechat/api.ts'
import { toEvent } from '../../src/channels/wechat/inbound.ts'
import IlinkSimulator from '../simulators/wechat.ts'
import { seeded } from '../support/fuzz.ts'

test('64-bit ids keep every digit', async () => {
  await fc.assert(
    fc.property(
      fc.bigInt({ min: 0n, max: 2n ** 64n - 1n }),
      (id) => parseJson(`{"message_id":${id}}`).message_id === String(id),
    ),
    seeded(100),
  )
})

test('a field of any shape beside the text never costs the message', async () => {
  const field = fc.constantFrom(
    'message_id',
    'create_time_ms',
    'context_token',
    'ref_msg',
    'type',
    'voice_item',
    'file_item',
  )
  await fc.assert(
    fc.property(fc.dictionary(field, fc.jsonValue()), (odd) => {
      const event = toEvent({ ...odd, from_user_id: 'u', item_list: [{ ...odd, text_item: { text: 'hi' } }, null] })
      expect(event.text).toBe('hi')
      expect(() => new Date(event.sentAt ?? 0).toISOString()).not.toThrow()
      expect(Number.isInteger(event.sentAt ?? 0)).toBe(true)
    }),
    seeded(2000),
  )
})

test('no shape of message throws, which would stop the poll at it for ever', async () => {
  const key = fc.constantFrom(
    ...['type', 'text', 'text_item', 'image_item', 'voice_item', 'file_item', 'media', 'aes_key', 'full_url', 'len'],
    ...['ref_msg', 'message_item', 'partial_text', 'start', 'end', 'startindex', 'svr_id', 'toString', 'valueOf'],
  )
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('', 'a', '\ud800', 0, 2, 3, 4, -1, 8e15, null, true, []),
      fc.dictionary(key, tie('value'), { minKeys: 1, maxKeys: 8 }),
    ),
  }))
  await fc.assert(
    fc.property(fc.array(value, { maxLength: 3 }), value, value, (item_list, create_time_ms, message_id) => {
      const raw = parseJson(JSON.stringify({ from_user_id: 'u', item_list, create_time_ms, message_id }))
      const event = toEvent(raw)
      expect(event === undefined || event.text !== '' || event.attachments.length > 0).toBe(true)
      expect(toEvent(raw)?.keys).toEqual(event?.keys)
    }),
    seeded(1000),
  )
})

test('a quoted part is found by its checksum, however its end is counted', async () => {
  const part = fc.string({ unit: fc.constantFrom('a', 'b', '字'), maxLength: 6 })
  const letter = fc.constantFrom('a', 'b', '字')
  await fc.assert(
    fc.property(part, letter, part, letter, part, fc.boolean(), (before, start, middle, end, after, fromTop) => {
      const count = (text, char) => text.split(char).length - 1
      const partial_text = {
        start,
        end,
        startindex: count(before, start),
        endindex: count(fromTop ? before + start + middle : middle, end),
        quotemd5: createHash('md5')
          .update(start + middle + end)
          .digest('hex'),
      }
      const item = { text_item: { text: 'hi' }, ref_msg: { svr_id: '1', partial_text } }
      const { quote } = toEvent({ from_user_id: 'u', item_list: [item] })
      expect(quote.excerpt(before + start + middle + end + after)).toBe(start + middle + end)
    }),
    seeded(300),
  )
})

test("the simulator's media host matches the published vector, takes uploads, and hides voice", async () => {
  const wechat = await new IlinkSimulator().start()
  onTestFinished(() => wechat.stop())
  const key = Buffer.from('000102030405060708090a0b0c0d0e0f', 'hex')
  const offers = ['bytes', 'hex', 'aeskey'].map((encoding) => wechat.cdn.offer(Buffer.from('hello'), encoding, key))
  expect(offers.map(({ media, aeskey }) => media.aes_key ?? aeskey)).toEqual([
    'AAECAwQFBgcICQoLDA0ODw==',
    'MDAwMTAyMDMwNDA1MDYwNzA4MDkwYTBiMGMwZDBlMGY=',
    key.toString('hex'),
  ])
  const cipher = Buffer.from(await (await fetch(offers[0].media.full_url)).arrayBuffer())
  expect(cipher.toString('hex')).toBe('5d8749e2af7531b2bf6661e9e5daf012')

  const post = (path, fields) =>
    new Ilink({ fetch }, wechat.url, '2.4.9', wechat.bot.token).post(path, fields, AbortSignal.timeout(5000))
  wechat.cdn.fullUrls = false
  const rawfilemd5 = createHash('md5').update('hello').digest('hex')
  const { upload_param } = await post('getuploadurl', {
    filekey: 'f',
    rawsize: 5,
    filesize: 16,
    rawfilemd5,
    aeskey: key.toString('hex'),
  })
  const uploaded = await fetch(`${wechat.cdn.url}/upload?encrypted_query_param=${upload_param}&filekey=f`, {
    method: 'POST',
    body: cipher,
  })
  const media = { encrypt_query_param: uploaded.headers.get('x-encrypted-param'), aes_key: offers[1].media.aes_key }
  expect(wechat.cdn.open(media).toString()).toBe('hello')

  const mei = wechat.user('mei')
  mei.say('hi')
  await post('sendmessage', {
    msg: {
      to_user_id: mei.id,
      client_id: 'v',
      message_type: 2,
      message_state: 2,
      item_list: [{ type: 3, voice_item: { media } }],
    },
  })
  wechat.stolen = true
  expect([mei.bubbles, (await post('getupdates', { get_updates_buf: '' })).msgs, wechat.violations]).toEqual([
    [],
    [],
    [],
  ])
})
