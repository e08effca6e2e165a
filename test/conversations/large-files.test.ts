import { randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { copiesOf, pdf } from '../support/files.ts'
import { openWorld } from '../support/worlds.ts'

const MB = 2 ** 20

/** By how much the bot's resident memory rises during `work`. */
async function growth(world, work) {
  const resident = () =>
    1024 * Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${world.dsh.child.pid}/status`, 'utf8'))[1])
  const before = resident()
  let peak = before
  const timer = setInterval(() => {
    peak = Math.max(peak, resident())
  }, 10)
  await work().finally(() => clearInterval(timer))
  return peak - before
}

test.runIf(process.platform === 'linux').for(['wechat', 'line', 'slack'])(
  'a file of 100 MB passes both ways on %s without being held in memory',
  async (channel) => {
    // A process of its own, whose memory no earlier file has stretched.
    await using world = await openWorld({ on: [channel] })
    const owner = world.owner(channel)
    const roundTrip = async (name, bytes) => {
      const inward = await growth(world, async () => {
        await owner.sendFile({ kind: 'file', name, bytes })
        await owner.next(60_000)
      })
      const [path] = copiesOf(world, bytes)
      const outward = await growth(world, async () => {
        await owner.say(`/send ${path}`)
        expect((await owner.nextFile(60_000)).bytes.equals(bytes)).toBe(true)
      })
      return Math.max(inward, outward)
    }
    // What the first turn and the first file load is not the large file's doing.
    await roundTrip('small.pdf', pdf())
    expect(await roundTrip('large.bin', Buffer.alloc(100 * MB, randomBytes(4099)))).toBeLessThan(50 * MB)
  },
)
