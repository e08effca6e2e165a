import { createSocket } from 'node:dgram'
import { once } from 'node:events'
import { gzipSync } from 'node:zlib'
import { afterAll, describe, expect, test } from 'vitest'
import { findBrowser } from '../../src/features/links/find-browser.ts'
import { redirect, Site, typed } from '../simulators/site.ts'
import { pdf } from '../support/documents.ts'
import { eventually } from '../support/dsh.ts'
import { attempt } from '../support/tools.ts'
import { sharedWorld } from '../support/worlds.ts'

// Both are on loopback. The settings let every chat read `site`, which so stands in for the public web.
const [site, intranet] = await Promise.all([new Site().start(), new Site().start()])
const secret = intranet.serve('/secret', typed('text/plain', 'PRIVATE-WORDS', { 'access-control-allow-origin': '*' }))
const world = sharedWorld({
  on: ['line'],
  configure(config) {
    config.limits = { memberPerMinute: 1000 }
    config.links = { allowed: [site.host], maxBytes: 200_000 }
  },
})
afterAll(() => Promise.all([site.stop(), intranet.stop()]))

const read = (chat, url, more = {}) => attempt(world, chat, 'parley_link', { url, ...more })

test('a page comes as clean text, in its own encoding, with whole links', async () => {
  const mei = world.member('line')
  const prose = `<p>${'Tea is picked in spring, dried, rolled and then sold by weight. '.repeat(12)}</p>`
  const html = `<!doctype html><html><head><title>Tea</title><style>p{}</style></head><body><nav>MENU</nav><article><h2>Kinds</h2>${prose}<p hidden>UNSEEN</p><p>See <a href="/more">more</a>.</p><table><tr><th>Kind<th>Price<tr><td>Oolong<td>5</table></article><script>CODE</script></body></html>`
  const text = await read(mei, site.serve('/short', redirect(site.serve('/tea', html))))
  expect(text).toContain(`[${site.url}/tea]\nTea\n## Kinds`)
  expect(text).toContain(`See more (${site.url}/more).`)
  expect(text).toContain('Oolong | 5')
  expect(text).not.toMatch(/MENU|UNSEEN|CODE|<|p\{/)
  expect(await read(mei, site.serve('/bare', `<html><title>Tea</title><article>${prose}</article></html>`))).toContain(
    'Tea is picked',
  )
  const gbk = Buffer.concat([Buffer.from('<meta charset="gbk"><p>'), Buffer.from('c4e3bac3', 'hex')])
  expect(await read(mei, site.serve('/gbk', typed('text/html', gbk)))).toMatch(/\n你好$/)
})

test('a watch may look where a link may, and nowhere else', async () => {
  const mei = world.member('line')
  const url = site.serve('/notice', typed('text/plain', 'Closed on Monday'))
  expect(await attempt(world, mei, 'parley_task', { url })).toContain('Closed on Monday')
  await world.settled()
  const other = world.member('line')
  expect(await attempt(world, other, 'parley_task', { url: secret })).toContain('private network')
})

test('a watch reads text as a link does, and takes an Office file for no text', async () => {
  const watch = (path, type, body) =>
    attempt(world, world.member('line'), 'parley_task', { url: site.serve(path, typed(type, body)) })
  expect(await watch('/wide', 'text/plain', Buffer.from('\ufeff週一公休', 'utf16le'))).toContain('週一公休')
  await world.settled()
  const excel = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet'
  expect(await watch('/prices', excel, Buffer.from('504b0304ff', 'hex'))).toContain('5 bytes')
})

test('a long text is read on without a second fetch, and a file is saved to be read', async () => {
  const mei = world.member('line')
  const long = site.serve('/long', typed('text/plain', `${'x'.repeat(20_000)}END`))
  expect(await read(mei, long)).toMatch(/More follows at offset 12000/)
  expect(await read(mei, long, { offset: 12_000 })).toMatch(/xEND$/)
  expect(site.visits.filter((path) => path === '/long')).toHaveLength(1)
  const named = { 'content-disposition': 'attachment; filename="../../paper.pdf"' }
  expect(await read(mei, site.serve('/file', typed('application/pdf', pdf('Findings'), named)))).toContain(
    'downloads/paper.pdf',
  )
  expect(await attempt(world, mei, 'parley_read', { path: 'downloads/paper.pdf' })).toContain('Findings')
})

test('a character on the border between two parts is not lost', async () => {
  const mei = world.member('line')
  // The address in front decides whether the border falls inside a character, so both cases are read.
  for (const path of ['/odd', '/even']) {
    const address = site.serve(path, typed('text/plain', '🙂'.repeat(7000)))
    const first = await read(mei, address)
    const rest = await read(mei, address, { offset: Number(/offset (\d+)/.exec(first)[1]) })
    expect((first + rest).match(/🙂/gu)).toHaveLength(7000)
  }
})

test('what cannot be read says why', async () => {
  const mei = world.member('line')
  const bomb = typed('text/plain', gzipSync(Buffer.alloc(5e6)), { 'content-encoding': 'gzip' })
  expect(await read(mei, `${site.url}/missing`)).toContain('HTTP 404')
  expect(await read(mei, site.serve('/bomb', bomb))).toContain('too large')
  expect(await read(mei, site.serve('/loop', redirect('/loop')))).toContain('too many')
  const waiting = read(
    mei,
    site.serve('/silent', () => new Promise(() => {})),
  )
  await site.until(() => site.visits.includes('/silent'))
  await world.advance(31_000)
  expect(await waiting).toContain('in time')
})

test('a member reaches no private address, however it is spelled or redirected to, while an owner does', async () => {
  const mei = world.member('line')
  const { port } = new URL(secret)
  for (const host of ['127.0.0.1', 'localhost', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]']) {
    const url = `http://${host}:${port}/secret`
    expect(await read(mei, url), url).toContain('private network')
    expect(await read(mei, site.serve('/hop', redirect(url))), url).toContain('private network')
  }
  const file = `file://${world.path('parley', 'config.json')}`
  const owner = world.owner('line')
  for (const chat of [mei, owner])
    for (const url of [file, site.serve('/hop', redirect(file))]) expect(await read(chat, url)).toContain('not an http')
  expect(intranet.callers.size).toBe(0)
  expect(await read(owner, secret)).toContain('PRIVATE-WORDS')
})

describe.skipIf(!findBrowser(undefined))('in the browser', () => {
  test("a page's scripts run, and reach nothing private by any way", async () => {
    const target = await new Site().start()
    const udp = createSocket('udp4').bind(0, '127.0.0.1')
    await once(udp, 'listening')
    let packets = 0
    udp.on('message', () => packets++)
    const url = target.serve('/secret', intranet.pages['/secret'])
    site.serve('/data', ({ raw }) => typed('text/plain', `DRAWN-${raw}`))
    site.serve('/to-data', { status: 307, headers: { location: '/data' } })
    site.serve('/away', redirect(url))
    const script = `
      const show = (text) => document.body.append(text + ' ')
      const get = (...request) => fetch(...request).then((answer) => answer.text()).then(show, () => show('refused'))
      get('/to-data', { method: 'POST', body: 'LATE' })
      for (const url of ['${url}', '${url.replace('127.0.0.1', 'localhost')}', '/away']) get(url)
      new WebSocket('ws://${target.host}/')
      new Worker(URL.createObjectURL(new Blob(["fetch('${url}')"])))
      navigator.sendBeacon('${url}')
      open('${url}')
      alert('wait')
      const peer = new RTCPeerConnection({ iceServers: [
        { urls: 'stun:127.0.0.1:${udp.address().port}' },
        { urls: 'turn:${target.host}?transport=tcp', username: 'a', credential: 'b' },
      ] })
      peer.createDataChannel('x')
      peer.setLocalDescription()`
    const tags = `<link rel="preconnect" href="${url}"><link rel="prefetch" href="${url}"><img src="${url}"><iframe src="${url}"></iframe><script src="${url}"></script>`
    const app = site.serve('/app', `<html><body>${tags}<script>${script}</script></body></html>`)
    try {
      // Even for an owner, a page's scripts stay out of other private places.
      for (const chat of [world.member('line'), world.owner('line')]) {
        const text = await read(chat, app)
        expect(text).toContain('DRAWN-LATE')
        expect(text.match(/refused/g)).toHaveLength(3)
      }
      const leaving = site.serve('/leave', `<script>location = '${url}'</script>`)
      expect(await read(world.member('line'), leaving)).not.toContain('PRIVATE')
      expect([target.callers.size, packets]).toEqual([0, 0])
    } finally {
      udp.close()
      await target.stop()
    }
  }, 120_000)

  test('a page whose script never ends is given up, and the next message works', async () => {
    const mei = world.member('line')
    const page = `<p>Before</p><script>const call = new XMLHttpRequest(); call.open('GET', '/spinning', false); call.send(); for (;;);</script>`
    const waiting = read(mei, site.serve('/spin', page))
    await site.until(() => site.visits.includes('/spinning'))
    await world.advance(61_000)
    expect(await waiting).toMatch(/could not open it.*\nBefore$/)
    expect(await mei.ask('still there?')).toBe('echo: still there?')
  })
})

test('without a browser, a page that needs scripts says so', async () => {
  world.config.links.browser = world.path('no-such-browser')
  world.saveConfig()
  await eventually(async () => (await world.call('links.status')).browser === null)
  const text = await read(world.member('line'), site.serve('/shell', '<p>Loading</p><script>1</script>'))
  expect(text).toMatch(/scripts were not run.*\nLoading$/)
})
