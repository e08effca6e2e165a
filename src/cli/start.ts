import { type AddressInfo, createServer } from 'node:net'
import { dirname } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Problem } from '../core/i18n.ts'
import { PinnedDsh } from '../dsh/launch.ts'
import { clientFor, hasStarted, isRunning } from './client.ts'
import { startHome as home } from './home.ts'
import { say } from './output.ts'
import { nextSteps } from './status.ts'
import { strings } from './strings.ts'

const USUAL_PORT = 3080

/** The port if it is free. For 0, any that is. */
function claimable(port: number): Promise<number | undefined> {
  return new Promise((resolve) => {
    const server = createServer().on('error', () => resolve(undefined))
    server.listen(port, '127.0.0.1', () => {
      const address = server.address() as AddressInfo
      server.close(() => resolve(address.port))
    })
  })
}

export async function start(options: { port?: number; open: boolean }): Promise<void> {
  if (await isRunning(home)) throw new Problem(strings.alreadyRunning((await clientFor(home)('status')).pid, home))
  const dsh = new PinnedDsh(dirname(dirname(fileURLToPath(import.meta.url))))
  if (!dsh.isInstalled) throw new Problem(strings.startYourDsh(home))
  const trace = dsh.newerTraceIn(home)
  if (trace) throw new Problem(strings.newerHome(home, trace))
  const port = (await claimable(options.port ?? USUAL_PORT)) ?? (options.port ? undefined : await claimable(0))
  if (!port) throw new Problem(strings.portTaken(options.port ?? USUAL_PORT))
  const failure = dsh.link(home)
  if (failure !== undefined) throw new Problem(strings.didNotStart(failure))

  await dsh.boot(home, { port, open: options.open })
  if (!(await hasStarted(home))) return
  const status = await clientFor(home)('status')
  const lines = [
    strings.running(status.version, status.pid, home),
    strings.setKey(`http://127.0.0.1:${port}`),
    ...nextSteps(status),
    strings.seeStatus,
  ]
  console.log(`\n${lines.map(say).join('\n')}\n`)
}
