import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { isRunning } from '../../src/cli/client.ts'
import { listen } from '../../src/core/http.ts'
import { pathsOf, socketOf } from '../../src/core/paths.ts'

/** A home whose control socket is served by `respond`. */
async function served(respond) {
  const folder = mkdtempDisposableSync(join(tmpdir(), 'parley-client-'))
  const paths = pathsOf(folder.path)
  mkdirSync(paths.data)
  writeFileSync(paths.token, 'earlier')
  const server = createServer(respond)
  await listen(server, { path: socketOf(paths) })
  const dispose = () => server[Symbol.asyncDispose]().then(folder.remove)
  return { home: folder.path, token: paths.token, [Symbol.asyncDispose]: dispose }
}

test('a bot that starts while it is being looked for is asked with its new token', async () => {
  await using bot = await served(({ headers }, response) =>
    headers.authorization === 'Bearer new' ? response.end('{"value":{}}') : response.writeHead(401).end(),
  )
  const running = isRunning(bot.home)
  writeFileSync(bot.token, 'new')
  expect(await running).toBe(true)
})

test('a bot that stops while it is being asked is not running', async () => {
  await using bot = await served(({ socket }) => socket.destroy())
  expect(await isRunning(bot.home)).toBe(false)
})
