import { createHash } from 'node:crypto'
import { Simulator } from './server.ts'

/** Cloudflare's API, and the release page that cloudflared comes from. */
export class CloudflareSimulator extends Simulator {
  token = 'cloudflare-api-token'
  tunnels = []
  records = []
  /** What the release offers, and the checksum that its notes give. */
  program = ''
  checksum: string | undefined
  downloads = 0

  handle({ request, response, url, body, json }) {
    const { method } = request
    const ok = (result) => json({ success: true, errors: [], result })
    if (url.pathname === '/release') {
      const names = ['linux-amd64', 'linux-arm64'].map((system) => `cloudflared-${system}`)
      const checksum = this.checksum ?? createHash('sha256').update(this.program).digest('hex')
      const assets = names.map((name) => ({ name, browser_download_url: `${this.url}/download` }))
      return json({ body: `SHA256 Checksums:\n${names.map((name) => `${name}: ${checksum}`).join('\n')}`, assets })
    }
    if (url.pathname === '/download') return ++this.downloads && response.end(this.program)
    if (request.headers.authorization !== `Bearer ${this.token}`)
      return json({ success: false, errors: [{ code: 1000, message: 'Invalid API Token' }] }, 401)

    const [, area, , kind, id, detail] = url.pathname.split('/')
    const named = (items) => items.filter(({ name }) => name === url.searchParams.get('name'))
    if (area === 'zones' && !kind) return ok(named([{ id: 'z1', name: 'example.com', account: { id: 'a1' } }]))
    const items = kind === 'cfd_tunnel' ? this.tunnels : this.records
    if (!id && method === 'GET') return ok(named(items))
    if (!id) return ok(items[items.push({ ...body, id: `${kind}-${items.length + 1}` }) - 1])
    if (detail === 'token') return ok(`run-token-for-${id}`)
    ok(
      Object.assign(
        items.find((item) => item.id === id),
        body,
      ),
    )
  }
}

/** A stand-in for cloudflared. It serves the metrics port, and notes how it was run in `journal`. */
export function cloudflared(journal) {
  return `#!${process.execPath}
const fs = require('node:fs')
const args = process.argv.slice(2)
const hostname = args.includes('--url') ? 'run' + process.pid + '.trycloudflare.com' : ''
console.error('ERR failed to request https://api.trycloudflare.com/tunnel, retrying')
require('node:http')
  .createServer((request, response) => response.end(JSON.stringify(request.url === '/ready' ? { status: 200 } : { hostname })))
  .listen(args[args.indexOf('--metrics') + 1].split(':')[1], '127.0.0.1')
fs.appendFileSync(${JSON.stringify(journal)}, JSON.stringify({ pid: process.pid, args, env: process.env }) + '\\n')
`
}
