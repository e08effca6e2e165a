import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { clientFor, statusIn } from '../../src/cli/client.ts'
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
  const running = statusIn(bot.home)
  writeFileSync(bot.token, 'new')
  expect(await running).toEqual({})
})

test('a bot that stops while it is being asked is not running', async () => {
  await using bot = await served(({ socket }) => socket.destroy())
  expect(await statusIn(bot.home)).toBeUndefined()
})

test('a call that finds no bot, or loses it, says which in a sentence', async () => {
  await using bot = await served(({ socket }) => socket.destroy())
  await expect(clientFor(bot.home)('people')).rejects.toThrow('may or may not have been done')
  await expect(clientFor(join(bot.home, 'other'))('people')).rejects.toThrow('The bot is not running')
})

test('a bot that is suspended is not waited for without end', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  await using bot = await served(() => vi.advanceTimersByTime(60_000))
  await expect(statusIn(bot.home)).rejects.toThrow('does not answer')
})
