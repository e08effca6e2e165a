import { randomBytes } from 'node:crypto'
import { globSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { imageSize } from 'image-size'
import { encode } from 'silk-wasm'
import { afterAll, describe, expect, onTestFinished, test } from 'vitest'
import { MediaServices } from '../simulators/media-services.ts'
import { calls, says } from '../simulators/model.ts'
import { eventually } from '../support/dsh.ts'
import { copiesOf, mp3, mp4, pdf, png, sidewaysJpeg, webp } from '../support/files.ts'
import { attempt } from '../support/tools.ts'
import { channels } from '../support/world.ts'
import { sharedWorld } from '../support/worlds.ts'

const DAY = 24 * 3600_000
const OCR = 'deepseek-ai/DeepSeek-OCR'

const services = new MediaServices()
const world = sharedWorld({
  on: channels,
  async configure(config, { home, telegram }) {
    await services.start()
    mkdirSync(`${home}-files/memes`, { recursive: true })
    config.media = { siliconFlowKey: services.key, siliconFlowUrl: `${services.url}/v1`, maxBytes: 30e6 }
    for (const account of Object.values(config.accounts)) account.bubbleGapMs = 0
    config.accounts.telegram.groups = [telegram.group('family').id]
  },
})
const { model } = world
afterAll(async () => {
  await services.stop()
  expect(services.violations).toEqual([])
})

const lastPrompt = () => model.requests.at(-1).prompt

function onDisk(name, bytes) {
  const path = join(`${world.home}-files`, name)
  writeFileSync(path, bytes)
  return path
}

/** Changes a section of the config until the test ends. */
async function configure(key, changes) {
  const before = world.config[key]
  const apply = async (section) => {
    const welcome = `marker ${randomBytes(4).toString('hex')}`
    Object.assign(world.config, { [key]: section, texts: { welcome } })
    world.saveConfig()
    const newcomer = world.line.user('member100')
    await eventually(async () => {
      await newcomer.emit({ type: 'follow' })
      return (await newcomer.next()) === welcome
    }, 'the config to be read')
  }
  onTestFinished(() => apply(before))
  await apply({ ...before, ...changes })
}

/** Sends a file, and returns the sentence that follows the answer. */
async function noticeFor(chat, file) {
  await chat.sendFile(file)
  expect(await chat.next()).toMatch(/^echo/)
  return (await chat.next()).replaceAll('\\', '')
}

describe.for(channels)('files on %s', (channel) => {
  test('each kind is stored as it was sent, and the model is told of it', async () => {
    const mei = world.member(channel)
    const kinds = [
      [{ kind: 'file', name: '../報告 1.pdf', bytes: pdf() }, /received\/報告 1\.pdf \(application\/pdf/],
      [{ kind: 'picture', bytes: png() }, /image\/png.*seen by/s],
      [{ kind: 'sticker', bytes: png() }, /image\/png.*seen by/s],
      [{ kind: 'voice', bytes: mp3() }, /> see you at noon/],
      [{ kind: 'video', bytes: mp4() }, /received\/\w+\.mp4 \(video\/mp4/],
    ]
    for (const [file, told] of kinds) {
      await mei.sendFile(file)
      await mei.next()
      expect(lastPrompt()).toMatch(told)
      expect(copiesOf(world, file.bytes)).toHaveLength(1)
      await world.advance(5000)
    }
    expect(JSON.stringify(model.requests.at(-1).body)).not.toContain(world.home)
  })

  test('each kind arrives as it was on disk, in the best form', async () => {
    const owner = world.owner(channel)
    const forms = {
      wechat: ['picture', 'video', 'file', 'file'],
      line: ['picture', 'video', 'audio', 'file'],
      telegram: ['picture', 'video', 'audio', 'file'],
    }[channel]
    const files = Object.entries({ 'a.png': png(), 'b.mp4': mp4(), 'c.mp3': mp3(), '報告 d.pdf': pdf() })
    for (const [index, [name, bytes]] of files.entries()) {
      await owner.say(`/send ${onDisk(name, bytes)}`)
      const file = await owner.nextFile()
      expect(file.bytes.equals(bytes)).toBe(true)
      expect(file.kind).toBe(forms?.[index] ?? 'file')
      if (file.kind === 'file') expect(file.name).toBe(name)
    }
  })

  test('a bad file gets a sentence, and the next message works', async () => {
    const bad = [
      [{ kind: 'file', name: 'cut.png', bytes: png().subarray(0, 60) }, 'cut.png is damaged'],
      [{ kind: 'file', name: 'none.txt', bytes: Buffer.alloc(0) }, 'none.txt is empty'],
      [{ kind: 'file', name: 'big.bin', bytes: Buffer.alloc(30e6 + 1) }, 'big.bin is too large'],
      [{ kind: 'file', name: 'fake.png', bytes: pdf() }, 'fake.png is not the kind of file that its name says'],
    ]
    let mei
    for (const [file, sentence] of bad) {
      // Each in a chat of its own, as Discord takes only five messages in five seconds.
      mei = world.member(channel)
      expect(await noticeFor(mei, file)).toContain(sentence)
    }
    expect(await mei.ask('hello')).toBe('echo: hello')
    world[channel].offers.clear()
  })

  test("a stranger's file is never fetched", async () => {
    const before = world[channel].downloads
    const stranger = world.stranger(channel)
    await stranger.sendFile({ kind: 'file', name: 'a.pdf', bytes: pdf() })
    await stranger.next()
    expect(world[channel].downloads).toBe(before)
  })

  test('a file whose receipt is lost is not shown twice', async () => {
    const [platform, owner] = [world[channel], world.owner(channel)]
    const before = platform.failedSends
    platform.outage = 'lose'
    await owner.say(`/send ${onDisk('once.pdf', pdf())}`)
    await platform.until(() => platform.failedSends > before)
    platform.outage = undefined
    await world.advance(5000)
    await world.settled()
    await owner.nextFile()
    expect(owner.unread).toEqual([])
  })
})

describe('in', () => {
  test.for(['bytes', 'aeskey'])('WeChat decrypts with a key given as %s, and no full address', async (encoding) => {
    const [mei, bytes] = [world.member('wechat'), png()]
    world.wechat.cdn.fullUrls = false
    mei.sendFile({ kind: 'picture', bytes, encoding })
    world.wechat.cdn.fullUrls = true
    await mei.next()
    expect(copiesOf(world, bytes)).toHaveLength(1)
  })

  test('SILK is decoded before it is transcribed', async () => {
    const mei = world.member('wechat')
    const { data } = await encode(Buffer.alloc(48_000, 7), 24_000)
    mei.sendFile({ kind: 'voice', bytes: Buffer.from(data) })
    expect(await mei.next()).toContain('see you at noon')
    const { name, bytes } = services.requests.at(-1).file
    expect([name, bytes.toString('latin1', 8, 12), bytes.readUInt32LE(24)]).toEqual(['voice.wav', 'WAVE', 24_000])
    expect(bytes.readUInt32LE(40)).toBe(bytes.length - 44)
    expect(bytes.length).toBeGreaterThan(40_000)
  })

  test("Slack's own transcript is used, and its sign-in page is no file", async () => {
    const mei = world.member('slack')
    await mei.sendFile({ kind: 'voice', bytes: mp3(), transcription: { preview: { content: 'from Slack' } } })
    expect(await mei.next()).toContain('from Slack')
    const { scopes } = world.slack
    world.slack.scopes = scopes.filter((scope) => scope !== 'files:read')
    expect(await noticeFor(mei, { kind: 'file', name: 'a.txt', bytes: pdf() })).toContain('could not download a.txt')
    world.slack.scopes = scopes
  })

  test("an address that is not the platform's is not fetched", async () => {
    const before = world.discord.downloads
    const file = { kind: 'file', name: 'a.txt', bytes: pdf(), url_private_download: `${world.discord.url}/a` }
    expect(await noticeFor(world.member('slack'), file)).toContain('could not download')
    expect(world.discord.downloads).toBe(before)
  })

  test("a size that is not declared, or is over Telegram's own limit, is refused too", async () => {
    world.line.preparing = 1
    const video = { kind: 'video', bytes: Buffer.alloc(30e6 + 1) }
    expect(await noticeFor(world.member('line'), video)).toContain('The limit here is 28.6 MB')
    const file = { kind: 'file', name: 'a.bin', bytes: Buffer.alloc(25e6) }
    expect(await noticeFor(world.member('telegram'), file)).toContain('The limit here is 20 MB')
    expect(globSync(world.path('parley', 'media', 'scratch', '*'))).toEqual([])
  })

  test.for(['wechat', 'telegram'])('an album and its caption are one turn on %s', async (channel) => {
    const mei = world.member(channel)
    for (const caption of [undefined, undefined, 'which one?']) mei.sendFile({ kind: 'picture', bytes: png(), caption })
    expect(await mei.next()).toMatch(/picture\.png.*picture-2\.png.*picture-3\.png.*which one\?/s)
    await world.settled()
    expect(mei.unread).toEqual([])
  })

  test("in a group, a picture is fetched only once its sender turns to the bot, and nobody else's is", async () => {
    const [family, own, other] = [world.telegram.group('family'), png(), png()]
    family.sendFile({ kind: 'picture', bytes: other, from: 'bo' })
    family.sendFile({ kind: 'picture', bytes: own, from: 'an' })
    await world.settled()
    expect(copiesOf(world, own)).toEqual([])
    family.mention('an', 'what is this?')
    expect(await family.next()).toContain('seen by')
    expect([copiesOf(world, own).length, copiesOf(world, other).length]).toEqual([1, 0])
  })

  test('a file that is taken back is removed', async () => {
    const [mei, bytes] = [world.member('line'), pdf()]
    const event = await mei.sendFile({ kind: 'file', name: 'oops.pdf', bytes })
    await mei.next()
    expect(copiesOf(world, bytes)).toHaveLength(1)
    await mei.unsend(event)
    await eventually(() => copiesOf(world, bytes).length === 0, 'the file to go')
  })
})

describe('pictures', () => {
  const setModalities = (inputModalities) =>
    world.probe('settings', ['llm-deepseek', { models: [{ id: 'deepseek-v4-flash', inputModalities }] }])

  test.for(['member', 'owner'])(
    "a model that can see gets a %s's photo scaled and upright, and a switch does no harm",
    async (role) => {
      const mei = world[role]('wechat')
      await setModalities(['text', 'image'])
      onTestFinished(() => setModalities(['text']))
      mei.sendFile({ kind: 'picture', bytes: sidewaysJpeg(2400, 600) })
      await mei.next()
      const [, base64] = /data:image\/jpeg;base64,([^"]*)/.exec(model.requests.at(-1).raw)
      expect(imageSize(Buffer.from(base64, 'base64'))).toMatchObject({ width: 500, height: 2000 })
      await setModalities(['text'])
      expect(await mei.ask('and now?')).toBe('echo: and now?')
      expect(model.requests.at(-1).raw).toContain('The present model cannot see it')
    },
  )

  test("the session's own model decides, and not the default", async () => {
    const mei = world.owner('wechat')
    const models = [{ id: 'deepseek-v4-flash' }, { id: 'sighted', inputModalities: ['text', 'image'] }]
    await world.probe('settings', ['llm-deepseek', { models }])
    onTestFinished(() => setModalities(['text']))
    await mei.ask('/model sighted')
    const bytes = png()
    mei.sendFile({ kind: 'picture', bytes })
    expect(await mei.next()).not.toContain('seen by')
    expect(model.requests.at(-1).raw).toContain(bytes.toString('base64'))
    await mei.ask('/model deepseek-v4-flash')
    expect(await mei.ask('and now?')).toBe('echo: and now?')
  })

  test("another of the provider's models describes it for one that cannot see", async () => {
    const mei = world.member('wechat')
    const models = [{ id: 'deepseek-v4-flash' }, { id: 'sighted', inputModalities: ['text', 'image'] }]
    await world.probe('settings', ['llm-deepseek', { models }])
    onTestFinished(() => setModalities(['text']))
    model.when('Describe this picture', says('A heron on a post.'))
    const bytes = png()
    mei.sendFile({ kind: 'picture', bytes })
    expect(await mei.next()).toContain('A heron on a post.')
    const [look, turn] = model.requests.slice(-2)
    expect([look, turn].map(({ body, raw }) => [body.model, raw.includes(bytes.toString('base64'))])).toEqual([
      ['sighted', true],
      ['deepseek-v4-flash', false],
    ])
  })

  test('modlens comes first, then the vision model, then OCR, then a sentence or the keywords', async () => {
    const mei = world.member('line')
    const describes = async () => {
      await mei.sendFile({ kind: 'picture', bytes: png() })
      return mei.next()
    }
    await configure('media', { vision: { model: 'eyes' } })
    const main = world.path('profiles', 'other', 'node_modules', '@liustack', 'modlens', 'dist', 'main.js')
    mkdirSync(dirname(main), { recursive: true })
    writeFileSync(main, `require('fs').writeFileSync(process.argv[6], '{"summary":"by modlens"}')`)
    expect(await describes()).toContain('by modlens')
    rmSync(world.path('profiles', 'other'), { recursive: true })
    expect(await describes()).toContain('seen by eyes')
    onTestFinished(() => services.down.clear())
    services.down.add('eyes')
    expect(await describes()).toContain(`seen by ${OCR}`)
    services.down.add(OCR)
    await describes()
    expect(await mei.next()).toContain('could not make out that picture')
    await mei.sendFile({ kind: 'sticker', bytes: png() })
    expect(await mei.next()).toContain('sticker: wave')
    expect(await mei.ask('hi')).toBe('echo: hi')
  })

  test('pictures and stickers can be switched off', async () => {
    const [mei, before] = [world.member('line'), services.requests.length]
    await configure('media', { pictures: false, stickers: false })
    await mei.sendFile({ kind: 'sticker', bytes: png() })
    expect(await mei.next()).toBe('echo: [sticker: wave]')
    await mei.sendFile({ kind: 'picture', bytes: png() })
    expect(await mei.next()).toContain('Saved as received/picture.png')
    expect(services.requests).toHaveLength(before)
  })

  test('with no services the chat is told, and their tools are not offered', async () => {
    const mei = world.member('line')
    await configure('media', { siliconFlowKey: undefined })
    expect(await noticeFor(mei, { kind: 'picture', bytes: png() })).toContain('I cannot see pictures')
    expect(await noticeFor(mei, { kind: 'voice', bytes: mp3() })).toContain('I cannot listen')
    const own = model.requests.at(-1).body.tools.filter((tool) => /_(send|draw|speak)$/.test(tool.function.name))
    expect(own.map((tool) => tool.function.name)).toEqual(['parley_send'])
    expect(JSON.stringify(own).length).toBeLessThan(450)
    expect((await world.call('media.status')).services.ocr).toBeNull()
  })
})

describe('out', () => {
  test('on LINE, a drawing, speech and the answer share one free reply', async () => {
    const [mei, pushes] = [world.member('line'), world.line.pushCalls]
    await configure('media', { speech: { voice: 'speech:mine:1' } })
    model.when('sing', calls('parley_draw', { prompt: 'a cat' }), calls('parley_speak', { text: 'la' }), says('There.'))
    await mei.say('draw and sing')
    expect((await mei.nextFile()).bytes).toEqual(services.picture)
    expect(await mei.nextFile()).toMatchObject({
      bytes: services.speech,
      message: { duration: expect.closeTo(2011, -2) },
    })
    expect(await mei.next()).toBe('There.')
    expect(services.requests.at(-1).voice).toBe('speech:mine:1')
    expect(world.line.pushCalls).toBe(pushes)
    expect(copiesOf(world, services.picture)).toHaveLength(1)
  })

  test('speech is a voice message on Telegram, a file on WeChat, and text if it fails', async () => {
    model.when('aloud', ({ body }) =>
      body.messages.at(-1).role === 'tool' ? says('Done.') : calls('parley_speak', { text: 'hello' }),
    )
    for (const [channel, kind] of Object.entries({ telegram: 'voice', wechat: 'file' })) {
      const mei = world.member(channel)
      mei.say('aloud')
      expect(await mei.nextFile()).toEqual({ kind, name: 'voice.mp3', bytes: services.speech })
      await mei.next()
    }
    onTestFinished(() => services.down.clear())
    services.down.add('FunAudioLLM/CosyVoice2-0.5B')
    expect(await world.member('wechat').ask('aloud')).toBe('hello')
  })

  test('a photo that Telegram refuses goes as a document', async () => {
    const owner = world.owner('telegram')
    world.telegram.refusesPhotos = true
    owner.say(`/send ${onDisk('thin.png', png())}`)
    expect(await owner.nextFile()).toMatchObject({ kind: 'file', name: 'thin.png' })
    world.telegram.refusesPhotos = false
  })

  test('a file that cannot be sent gets a sentence', async () => {
    const owner = world.owner('discord')
    expect(await owner.ask(`/send ${onDisk('huge', Buffer.alloc(11e6))}`)).toBe(
      'huge is too large. The limit here is 10 MB.',
    )
    expect(await owner.ask(`/send ${onDisk('nothing', '')}`)).toBe('nothing is empty.')
    expect(await owner.ask('/send missing')).toBe('missing is not a file that I can send.')
    world.slack.refusals['files.getUploadURLExternal'] = 'missing_scope'
    expect(await world.owner('slack').ask(`/send ${onDisk('some', 'thing')}`)).toBe(
      'I could not deliver the file some.',
    )
    delete world.slack.refusals['files.getUploadURLExternal']
  })

  test('the command sends to a chat, and what is held survives a restart and the loss of the original', async () => {
    const [mei, bytes] = [world.member('wechat'), pdf()]
    const path = onDisk('report.pdf', bytes)
    expect(await world.cli('send', '--to', mei.id, '--file', path)).toEqual({
      code: 4,
      output: expect.stringContaining('held'),
    })
    rmSync(path)
    await world.settled()
    await world.restart()
    mei.say('hello')
    expect((await mei.nextFile()).bytes.equals(bytes)).toBe(true)
  })

  test('members have daily quotas, and owners none', async () => {
    await configure('media', { memberCalls: 1, memberBytes: 100_000 })
    const [mei, owner] = [world.member('line'), world.owner('line')]
    await mei.sendFile({ kind: 'voice', bytes: mp3() })
    expect(await mei.next()).toContain('see you at noon')
    expect(await noticeFor(mei, { kind: 'voice', bytes: mp3() })).toContain('pictures and speech is used up')
    expect(await attempt(world, mei, 'parley_draw', { prompt: 'a cat' })).toContain('is used up')
    expect(await noticeFor(mei, { kind: 'file', name: 'a.pdf', bytes: pdf() })).toContain('allowance for files')
    await owner.sendFile({ kind: 'file', name: 'a.pdf', bytes: pdf() })
    expect(await owner.next()).toContain(`Saved as ${world.path('parley', 'chats')}`)
  })
})

describe('what may not be sent', () => {
  /** A member who has a file, and the folder that it is in. */
  async function withFile() {
    const [chat, bytes] = [world.member('line'), pdf()]
    await chat.sendFile({ kind: 'file', name: 'own.pdf', bytes })
    await chat.next()
    const [path] = copiesOf(world, bytes)
    return { chat, bytes, path, folder: dirname(dirname(path)) }
  }

  test("a member's agent sends from its own folder alone", async () => {
    const [mei, other] = [await withFile(), await withFile()]
    const diary = onDisk('diary.txt', 'mine')
    symlinkSync(diary, join(mei.folder, 'link'))
    for (const path of [
      diary,
      other.path,
      `../${basename(other.folder)}/received/own.pdf`,
      '../../config.json',
      'link',
    ])
      expect(await attempt(world, mei.chat, 'parley_send', { path })).toContain("outside this chat's folder")
    expect(await mei.chat.ask(`/send ${diary}`)).toMatch(/owner/i)
    model.when('mine back', calls('parley_send', { path: 'received/own.pdf' }), says('Here.'))
    await mei.chat.say('mine back')
    expect((await mei.chat.nextFile()).bytes.equals(mei.bytes)).toBe(true)
  })

  test("an owner's agent sends no secret and nobody else's file, and neither does a command", async () => {
    const [owner, other, config] = [world.owner('line'), await withFile(), world.path('parley', 'config.json')]
    const link = join(`${world.home}-files`, 'innocent')
    symlinkSync(config, link)
    for (const path of [config, link, other.path, world.path('parley', 'parley.db')])
      expect(await attempt(world, owner, 'parley_send', { path })).toContain('out of reach')
    expect(await owner.ask(`/send ${link}`)).toContain("out of this chat's reach")
    await expect(world.call('media.send', { to: owner.id, path: config })).rejects.toThrow(/reach/)
    const family = world.telegram.group('family')
    family.mention('owner99', `/send ${onDisk('diary.txt', 'mine')}`)
    expect(await family.next()).toContain("out of this chat's reach")
  })

  test('a received file is not written through a link', async () => {
    const [{ chat, folder }, bytes] = [await withFile(), pdf()]
    rmSync(join(folder, 'received'), { recursive: true })
    symlinkSync(`${world.home}-files`, join(folder, 'received'))
    expect(await noticeFor(chat, { kind: 'file', name: 'planted.pdf', bytes })).toContain('could not download')
    expect(globSync(`${world.home}-files/planted*`)).toEqual([])
    rmSync(join(folder, 'received'))
  })
})

describe('memes', () => {
  test('a number or a caption becomes a picture, within the limit, and no marker shows', async () => {
    const pictures = { 'happy cat': png(), 'sad dog': png(), shrug: png() }
    for (const [caption, bytes] of Object.entries(pictures)) onDisk(`memes/${caption.replace(' ', '_')}.png`, bytes)
    await configure('memes', { folder: `${world.home}-files/memes`, perReply: 2 })
    const [mei, pushes] = [world.member('line'), world.line.pushCalls]
    model.when('cheer', ({ prompt }) =>
      says(`Yay [[meme:#${/#(\d) happy cat/.exec(prompt)[1]}]][[meme: sad dog]] [[meme:shrug]]`),
    )
    expect(await mei.ask('cheer')).toBe('Yay')
    expect([(await mei.nextFile()).bytes, (await mei.nextFile()).bytes]).toEqual([
      pictures['happy cat'],
      pictures['sad dog'],
    ])
    model.when('wordless', says('[[meme:shrug]]'))
    await mei.say('wordless')
    expect((await mei.nextFile()).bytes).toEqual(pictures.shrug)
    model.when('botch', says('So [[meme:#99]] [meme: ../../x] 【【Meme：無】】 [[meme:#'))
    expect(await mei.ask('botch')).toBe('So')
    model.when('only bad', says('[[meme:#99]]'))
    expect(await mei.ask('only bad')).toBe('🙂')
    expect(world.line.pushCalls).toBe(pushes)
    expect(await world.call('memes.sample', { count: 1 })).toMatchObject({
      total: 3,
      memes: [{ preview: expect.stringMatching(/^data:image/) }],
    })
  })

  test("dsh-meme's library is used once it is installed", async () => {
    const [mei, bytes] = [world.member('wechat'), png()]
    await mei.ask('before')
    expect(lastPrompt()).not.toContain('Memes')
    await world.probe('memes', [{ path: onDisk('fish.png', bytes), caption: '大肥鱼' }])
    onTestFinished(() => world.probe('memes', []))
    model.when('#1 大肥鱼', says('[[meme:#1]]'))
    mei.say('after')
    expect((await mei.nextFile()).bytes).toEqual(bytes)
  })
})

test("LINE's media is converted and served inert, and all media goes with age or size", async () => {
  const { line } = world
  const [owner, old, recent] = [world.owner('line'), pdf(), pdf()]
  await owner.say(`/send ${onDisk('wide.webp', webp(1500, 300))}`)
  const { bytes, preview } = await owner.nextFile()
  expect([imageSize(bytes), imageSize(preview)]).toMatchObject([{ type: 'jpg', width: 1500 }, { width: 1024 }])
  await owner.say(`/send ${onDisk('page.html', '<script>alert(1)</script>')}`)
  const { url } = await owner.nextFile()
  expect(url).toMatch(/^https:\/\/bot\.example\.com\/media\/[\da-f]{32}$/)
  const part = await line.visit(url, { headers: { range: 'bytes=1-6' } })
  expect([part.status, await part.text()]).toEqual([206, 'script'])
  expect(Object.fromEntries(part.headers)).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-disposition': "attachment; filename*=UTF-8''page.html",
    'x-content-type-options': 'nosniff',
  })
  for (const other of [url.replace(/\w{32}$/, '0'.repeat(32)), `${url}/page.html`, url.replace(/\w{32}$/, '')])
    expect((await line.visit(other)).status).toBe(404)

  const receive = async (bytes) => {
    await owner.sendFile({ kind: 'file', name: 'a.pdf', bytes })
    await owner.next()
    return copiesOf(world, bytes)[0]
  }
  const edited = await receive(pdf())
  writeFileSync(edited, 'my own work')
  await receive(old)
  await world.advance(89 * DAY)
  await eventually(() => copiesOf(world, old).length === 0, 'the old file to go')
  expect(readFileSync(edited, 'utf8')).toBe('my own work')
  expect((await line.visit(url)).status).toBe(200)
  await world.advance(2 * DAY)
  expect((await line.visit(url)).status).toBe(404)
  await eventually(() => globSync(world.path('parley', 'media', 'public', '*')).length === 0, 'the shelf to be empty')

  await configure('media', { totalBytes: 300_000 })
  await receive(old)
  await receive(recent)
  await eventually(() => copiesOf(world, old).length === 0, 'the older file to go')
  expect(copiesOf(world, recent)).toHaveLength(1)
})
