import { get as http, type IncomingMessage } from 'node:http'
import { get as https } from 'node:https'
import { readBody } from '../http.ts'

const MAX_BYTES = 256 * 1024

/** A GET to this machine or its LAN. Not `fetch`, which would take dsh's proxy. Rejects unless it answers 2xx. */
export async function getLocal(url: string, signal: AbortSignal): Promise<string> {
  const get = new URL(url).protocol === 'https:' ? https : http
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    get(url, { agent: false, signal }, resolve).on('error', reject)
  })
  const body = await readBody(response, MAX_BYTES).finally(() => response.destroy())
  if (!body || (response.statusCode ?? 0) >= 300) throw new Error(`HTTP ${response.statusCode}`)
  return body.toString()
}
