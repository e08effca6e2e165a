import { Simulator } from './server.ts'

/** A web site. A page is its HTML, or `{ status, headers, body }`, or a function of the call that gives either. */
export class Site extends Simulator {
  pages = {}
  visits = []

  get host() {
    return new URL(this.url).host
  }

  /** Returns the page's address. */
  serve(path, page) {
    this.pages[path] = page
    return this.url + path
  }

  async handle(call) {
    const { url, response } = call
    this.visits.push(url.pathname)
    this.changed()
    const found = this.pages[url.pathname] ?? { status: 404 }
    const page = typeof found === 'function' ? await found(call) : found
    const { status = 200, headers = {}, body = '' } = typeof page === 'string' ? { body: page } : page
    response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(body)
  }
}

export const redirect = (location) => ({ status: 302, headers: { location } })
export const typed = (type, body, headers = {}) => ({ headers: { 'content-type': type, ...headers }, body })
