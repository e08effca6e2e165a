import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { freePort, install, pack } from '../test/support/dsh.ts'
import { World } from '../test/support/world.ts'

export const median = (values) => percentile(values, 0.5)
export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))]

export const memoryOf = (world) =>
  Number(execFileSync('ps', ['-o', 'rss=', '-p', String(world.dsh.child.pid)], { encoding: 'utf8' })) / 1024

export async function timed(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** The packed plugin and the floor, each installed in a home of its own. */
export class Stage {
  #folder = mkdtempSync(join(tmpdir(), 'parley-bench-'))

  constructor() {
    install(join(this.#folder, 'ours'), 'web', pack(this.#folder))
    install(join(this.#folder, 'floor'), 'web', pack(this.#folder, join(import.meta.dirname, 'floor')))
  }

  /** Boots `ours`, the `floor` or the `bare` floor with one account, in default settings apart from admitting the users. */
  async open(which, { channel = 'wechat', members = 300, limits = {}, caps = {} } = {}) {
    const configure = (config, world) => {
      const ids = Array.from({ length: members }, (_, index) => world[channel].idOf(`member${index + 1}`))
      Object.assign(config, { limits, caps, accounts: { [channel]: { ...config.accounts[channel], members: ids } } })
      if (which === 'bare') config.bare = true
    }
    const world = await new World().open(
      { folder: this.#folder, template: join(this.#folder, which === 'ours' ? which : 'floor') },
      { configure, on: [channel], boot: false },
    )
    if (channel !== 'wechat') await world.boot()
    else {
      world.port = await freePort()
      world.startMs = await timed(async () => {
        world.dsh = await world.spawnDsh(world.port)
        await world.wechat.until(() => world.wechat.bot.polls > 0)
      })
    }
    return world
  }

  /** Gives `work` a freshly booted world. */
  async with(which, work, options?) {
    const world = await this.open(which, options)
    try {
      return await work(world)
    } finally {
      await world[Symbol.asyncDispose]()
    }
  }

  /** Runs `work` on the floor and on ours by turns. Returns each one's results. */
  async byTurns(runs, work, players = ['floor', 'ours']) {
    const results = Object.fromEntries(players.map((which) => [which, []]))
    for (let run = 0; run < runs; run++) for (const which of players) results[which].push(await this.with(which, work))
    return results
  }

  close() {
    rmSync(this.#folder, { recursive: true, force: true })
  }
}
