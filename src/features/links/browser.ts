import { type HTTPRequest, launch } from 'puppeteer-core'
import { SECOND } from '../../core/clock.ts'
import { type FetchOptions, guardedFetch } from '../../core/network/guarded.ts'

/**
 * The browser has no network: no name resolves, and everything is bound for a proxy that does not exist. What a page
 * asks for is fetched for it under the guard, so whatever slips past that (sockets, WebRTC, updates) gets nowhere.
 */
const FLAGS = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--proxy-server=http://nowhere.invalid',
  '--proxy-bypass-list=<-loopback>',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-domain-reliability',
  '--disable-features=MediaRouter,WebRtcHideLocalIpsWithMdns',
  '--no-pings',
  '--disable-gpu',
  '--js-flags=--max-old-space-size=512',
  // Chrome will not start its sandbox as root.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
]

const WANTED = new Set(['document', 'script', 'xhr', 'fetch', 'preflight', 'other'])
const MAX_REQUESTS = 300
const MAX_TOTAL_BYTES = 60 * 1024 * 1024
const MAX_HTML = 10_000_000
/** They describe the bytes on the wire, which are not the ones handed on. */
const OF_THE_WIRE = /^(?::|content-(?:encoding|length)$|transfer-encoding$|connection$|accept-encoding$|host$)/i
/** A browser needs little of the environment, and dsh's holds keys. */
const VARIABLES = /^(?:PATH|HOME|LANG|LC_\w+|TZ|TMPDIR|TE?MP|XDG_\w+|SYSTEMROOT|WINDIR|USERPROFILE|(?:LOCAL)?APPDATA)$/i

function relayFor(options: FetchOptions): (request: HTTPRequest) => Promise<void> {
  let requests = 0
  const budget = { bytes: MAX_TOTAL_BYTES }
  const portable = (headers: Iterable<[string, string]>): Record<string, string> =>
    Object.fromEntries([...headers].filter(([name]) => !OF_THE_WIRE.test(name)))
  return async (request) => {
    if (/^(?:data|blob):/.test(request.url())) return request.continue()
    if (!WANTED.has(request.resourceType()) || ++requests > MAX_REQUESTS) return request.abort()
    const answer = await guardedFetch(request.url(), {
      ...options,
      headers: portable(Object.entries(request.headers())),
      relay: {
        method: request.method(),
        budget,
        body: (request.hasPostData() && (await request.fetchPostData())) || null,
      },
    }).catch(() => undefined)
    if (!answer) return request.abort()

    const headers = { ...portable(answer.headers), 'set-cookie': answer.headers.getSetCookie() }
    return request.respond({ status: answer.status, headers, body: answer.body })
  }
}

/** The page as it stands once its scripts have settled, in a new and empty profile. */
export async function render(
  executablePath: string,
  url: string,
  options: FetchOptions,
): Promise<{ url: string; html: string }> {
  const browser = await launch({
    executablePath,
    args: FLAGS,
    ignoreDefaultArgs: ['--disable-popup-blocking'],
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => VARIABLES.test(name))),
    // A debugging port would be open to everything on this machine.
    pipe: true,
    downloadBehavior: { policy: 'deny' },
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    signal: options.signal,
  })
  const done = new AbortController()
  try {
    const page = await browser.newPage()
    const relay = relayFor({ ...options, signal: AbortSignal.any([options.signal, done.signal]) })
    // Both reject if the page has gone in the meantime.
    page.on('request', (request) => void relay(request).catch(() => {}))
    page.on('dialog', (dialog) => void dialog.dismiss().catch(() => {}))
    await page.setBypassServiceWorker(true)
    await page.setRequestInterception(true)
    await page.goto(url, { waitUntil: 'domcontentloaded' })
    // Some pages never fall quiet.
    await page.waitForNetworkIdle({ idleTime: 800, timeout: 10 * SECOND }).catch(() => {})
    if (!/^https?:/.test(page.url())) throw new Error('the page led to an address that was refused')
    const html = await page.evaluate(`document.documentElement.outerHTML.slice(0, ${MAX_HTML})`)
    return { url: page.url(), html: String(html) }
  } finally {
    done.abort()
    await browser.close().catch(() => {})
  }
}
