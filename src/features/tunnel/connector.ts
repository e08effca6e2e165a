import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { type Clock, MINUTE, SECOND, sleep } from '../../core/clock.ts'
import { Problem } from '../../core/i18n.ts'
import { freePort } from '../../core/network/port.ts'
import { strings } from './strings.ts'

/** A connector that has had no connection for this long is started afresh. */
const UNREADY_MS = 2 * MINUTE

/**
 * Ends the program when descriptor 3 closes, which the system does however we end, `kill -9` included.
 * On Windows, Node's children already end with it.
 */
const LEASH =
  '"$@" 3<&- & child=$!; { read -r _ <&3; kill -KILL $child; } >/dev/null 2>&1 & leash=$!; wait $child; code=$?; kill $leash 2>/dev/null; exit $code'

export interface Connector {
  readonly program: string
  /** A quick tunnel's origin, or a named one's token and address. */
  readonly target: { readonly origin: string } | { readonly token: string; readonly hostname: string }
  readonly protocol: string
  /** Called with the public address when it works, and with nothing when it stops working. */
  onAddress(url: string | undefined): void
}

/** Runs cloudflared until `signal` aborts. Rejects if it ends, or stays unconnected, before that. */
export async function connect(
  { program, target, protocol, onAddress }: Connector,
  clock: Clock,
  signal: AbortSignal,
): Promise<void> {
  const metrics = `127.0.0.1:${await freePort()}`
  const args = [
    'tunnel',
    '--no-autoupdate',
    '--metrics',
    metrics,
    ...(protocol === 'auto' ? [] : ['--protocol', protocol]),
    ...('origin' in target ? ['--url', target.origin] : ['run']),
  ]
  // The token goes by the environment, since arguments show in process lists. Nothing else of ours goes with it.
  const env = {
    PATH: process.env.PATH,
    SystemRoot: process.env.SystemRoot,
    ...('token' in target && { TUNNEL_TOKEN: target.token }),
  }
  const child =
    process.platform === 'win32'
      ? spawn(program, args, { env, stdio: ['ignore', 'ignore', 'pipe'] })
      : spawn('/bin/sh', ['-c', LEASH, 'sh', program, ...args], { env, stdio: ['ignore', 'ignore', 'pipe', 'pipe'] })
  let lastWords = ''
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    lastWords = text.trim().split('\n').at(-1)?.slice(0, 300) ?? lastWords
  })
  const over = new AbortController()
  const finish = (): void => over.abort()
  const ended = once(child, 'exit').then(finish, finish)
  signal.addEventListener('abort', finish)

  const ask = (path: string): Promise<Response | undefined> =>
    fetch(`http://${metrics}${path}`, { signal: AbortSignal.timeout(2 * SECOND) }).catch(() => undefined)
  // The banner on standard error is no guide: error lines name a trycloudflare.com host too.
  const address = async (): Promise<string | undefined> => {
    const ready = await ask('/ready')
    await ready?.arrayBuffer()
    if (!ready?.ok) return undefined
    const { hostname } =
      'hostname' in target ? target : (((await (await ask('/quicktunnel'))?.json()) ?? {}) as { hostname?: string })
    return hostname ? `https://${hostname}` : undefined
  }
  try {
    let known: string | undefined
    for (
      let readyAt = clock.now();
      !signal.aborted && !over.signal.aborted;
      await sleep(clock, known ? 15 * SECOND : 250, over.signal)
    ) {
      const url = await address().catch(() => undefined)
      if (url !== known && !over.signal.aborted) onAddress(url)
      if (url || known) readyAt = clock.now()
      else if (clock.now() - readyAt > UNREADY_MS) break
      known = url
    }
    if (!signal.aborted) throw new Problem(strings.connectorFailed(lastWords))
  } finally {
    signal.removeEventListener('abort', finish)
    if (child.stdio[3]) child.stdio[3].destroy()
    else child.kill()
    await ended
  }
}
