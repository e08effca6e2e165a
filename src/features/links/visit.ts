import type { Bot } from '../../core/bot.ts'
import { MINUTE } from '../../core/clock.ts'
import { Refusal } from '../../core/folders.ts'

import { type Fetched, type FetchOptions, guardedFetch } from '../../core/network/guarded.ts'
import { linkSettings } from '../../core/network/settings.ts'
import { Turnstile } from '../../core/queues.ts'
import { within } from '../../core/tasks.ts'
import { inWorker } from '../../core/worker.ts'
import type { Article, Markup } from './article.worker.ts'
import { findBrowser } from './find-browser.ts'

/** A page with scripts and less text than this is probably waiting for them. */
const LITTLE_TEXT = 300

export interface Visit {
  readonly url: string
  readonly scripts: boolean
  readonly session: string
  readonly signal: AbortSignal
}

function nameOf({ url, headers }: Fetched): string {
  const given = /filename\*?=(?:utf-8'')?"?([^";]+)/i.exec(headers.get('content-disposition') ?? '')?.[1]
  const name = given ?? (new URL(url).pathname.split('/').at(-1) || 'download')
  try {
    return decodeURIComponent(name)
  } catch {
    return name
  }
}

export function browserOf({ config }: Bot): string | undefined {
  const { scripts, browser } = config.section(linkSettings)
  return scripts ? findBrowser(browser) : undefined
}

/** Turns an address into text for the agent. */
export class Visitor {
  readonly #bot: Bot
  readonly #parsing = new Turnstile()
  readonly #browsing = new Turnstile()

  constructor(bot: Bot) {
    this.#bot = bot
  }

  async read(visit: Visit): Promise<string> {
    const { chats, config, clock, folders } = this.#bot
    const { session, signal } = visit
    const { allowed, maxBytes } = config.section(linkSettings)
    const options = { reach: chats.byDshId(session)?.reach ?? 'chat', allowed, maxBytes, clock, signal }
    const answer = await guardedFetch(visit.url, options)
    if (answer.status >= 400) throw new Refusal(`That address answered with HTTP ${answer.status}.`)
    if (answer.body.length === 0) throw new Refusal('There is nothing at that address.')
    const { decode, isText } = await import('../../core/network/content.ts')
    const type = answer.headers.get('content-type') ?? ''
    const start = answer.body.toString('latin1', 0, 512)
    if (start.startsWith('%PDF-') || start.startsWith('PK\x03\x04') || !isText(type)) {
      const shown = await folders.keep(session, 'downloads', nameOf(answer), answer.body)
      return `That is a file. It is saved as ${shown}, and parley_read reads it if it is a document.`
    }
    const html = decode(answer.body, type)
    if (!(type ? /^[^;]*html/i.test(type) : /^\s*</.test(html))) return `[${answer.url}]\n${html}`

    let page: Markup = { url: answer.url, html }
    let article = await this.#parse(page, signal)
    let remark = ''
    if (visit.scripts || (article.text.length < LITTLE_TEXT && /<script|http-equiv=.?refresh/i.test(html))) {
      const rendered = await this.#render(answer.url, visit, options)
      if (typeof rendered === 'string')
        remark = `[Its scripts were not run, as ${rendered}. Some of it may be missing.]`
      else {
        page = rendered
        article = await this.#parse(page, signal)
      }
    }
    return [`[${page.url}]`, remark, article.title, article.text || '[The page has no text.]']
      .filter(Boolean)
      .join('\n')
  }

  #parse(page: Markup, signal: AbortSignal): Promise<Article> {
    const parse = (own: AbortSignal): Promise<Article> => inWorker<Markup, Article>('article', page, own)
    return this.#parsing
      .pass(signal, () => within(this.#bot.clock, MINUTE / 2, signal, parse))
      .catch(() => Promise.reject(new Refusal('That page is too large or too tangled to read.')))
  }

  /** The page, or why not. */
  async #render(url: string, visit: Visit, options: FetchOptions): Promise<Markup | string> {
    const { clock, log } = this.#bot
    const program = browserOf(this.#bot)
    if (!program) return 'no browser is set up for that'
    // An owner may read a private page, but no page's scripts may go on to other private places, such as dsh's own API.
    const own = options.reach === 'host' ? [new URL(visit.url).host] : []
    const guard = { ...options, reach: 'chat', allowed: [...(options.allowed ?? []), ...own] } as const
    try {
      const { render } = await import('./browser.ts')
      return await this.#browsing.pass(visit.signal, () =>
        within(clock, MINUTE, visit.signal, (signal) => render(program, url, { ...guard, signal })),
      )
    } catch (error) {
      visit.signal.throwIfAborted()
      // Only a failure to start is logged in full, since the others quote the address.
      log.warn('the browser could not open a page', /^Failed to launch/.test(Object(error).message) ? error : undefined)
      return 'the browser could not open it'
    }
  }
}
