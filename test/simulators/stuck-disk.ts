import { writeFileSync } from 'node:fs'

// A dsh plugin that stands in for a disk that stops: saving a session never ends once its agent has said `word`.
export const name = 'parley-test-stuck-disk'

export function apply(ctx, { word }) {
  const stuck = new WeakSet()
  ctx.on('session/event', (session, { type, data }) => {
    if (type === 'assistant/message' && JSON.stringify(data).includes(word)) stuck.add(session)
  })
  ctx.on('session/flush', (session) => (stuck.has(session) ? new Promise(() => {}) : undefined))
}

export function installStuckDisk(world, word) {
  const patch = [{ insert: [{ id: 'stuck-disk', name: import.meta.url, config: { word } }] }]
  writeFileSync(world.path('profiles', world.profile, 'cordis.patch.yml'), JSON.stringify(patch))
}
