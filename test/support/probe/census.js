// Counts what a dsh process holds, and switches the plugin off and on as dsh's own plugin page does.
import { readdirSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'

const sum = (counts) => counts.reduce((total, count) => total + count, 0)

export const censusActions = (ctx) => ({
  async census() {
    setFlagsFromString('--expose-gc')
    // Twice, for what finalizers let go of.
    for (const _pass of [1, 2]) await setImmediate(runInNewContext('gc')())
    const { rss, heapUsed } = process.memoryUsage()
    const resources = process.getActiveResourcesInfo()
    const count = (pattern) => resources.filter((name) => pattern.test(name)).length
    // Unlike the list above, the report also has the handles that would not keep the process alive.
    process.report.excludeNetwork = true
    const { libuv, workers } = process.report.getReport()
    return {
      resident: rss,
      heap: heapUsed,
      // Compiled code goes on growing for as long as functions keep getting hot.
      data: sum(
        getHeapSpaceStatistics().map((space) => (/code|trusted/.test(space.space_name) ? 0 : space.space_used_size)),
      ),
      handles: libuv.length,
      descriptors: readdirSync('/dev/fd').length,
      timers: count(/Timeout/),
      sockets: count(/TCP|Pipe/),
      watchers: libuv.filter(({ type }) => type.startsWith('fs_')).length,
      workers: workers.length,
      listeners:
        sum(Reflect.ownKeys(ctx.events._hooks).map((name) => ctx.events._hooks[name].length)) +
        sum(process.eventNames().map((name) => process.listenerCount(name))),
      plugins: sum([...ctx.registry.values()].map(({ fibers }) => [...fibers].length)),
      agents: ctx.get('agents').list().length,
      tools: ctx.get('tools').schemas().length,
      published: Boolean(ctx.get('parley')),
    }
  },
  async load(on) {
    const entry = [...ctx.get('loader').entries()].find(({ options }) => options.id === 'parley')
    await entry.update({ disabled: !on })
  },
})
