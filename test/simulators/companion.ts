import { writeFileSync } from 'node:fs'
import { json } from 'node:stream/consumers'

// Another plugin in the same dsh. It uses our services, and stands in for dsh-usage-stats and DeepSeek's sign-in.
export const name = 'parley-test-companion'
export const inject = ['webServer']

export function apply(ctx, { ownsWeixin = false } = {}) {
  const serve = (path, answer) =>
    ctx.webServer.register({
      kind: 'exact',
      path,
      handler: async (request, response) =>
        response.end(JSON.stringify(await answer(request).catch(({ message }) => ({ rejected: message })))),
    })
  if (ownsWeixin) ctx.provide('weixin', { status: () => 'theirs' })
  for (const service of ['parley', 'weixin'])
    ctx.inject([service], (scope) => {
      serve(`/companion/${service}`, async (request) => {
        const [method, ...args] = await json(request)
        return scope[service][method](...args)
      })
    })
  const windows = [
    { kind: 'weekly', remainingPercent: 58, resetsAt: '2030-01-07T00:00:00Z' },
    { kind: 'monthly', usedPercent: 'unknown' },
  ]
  serve('/api/usage-stats/account', async () => ({ ok: true, account: { windows } }))
  const wallet = (balance) => [{ currency: 'CNY', balance }]
  ctx.provide('deepseekAccount', {
    getBalance: async () => ({ status: 'ready', value: wallet('30.50'), bonusWallets: wallet('2') }),
  })
}

export function installCompanion(world, config = {}) {
  const patch = [{ insert: [{ id: 'companion', name: import.meta.url, config }] }]
  writeFileSync(world.path('profiles', world.profile, 'cordis.patch.yml'), JSON.stringify(patch))
}

export async function callService(world, service, ...call) {
  return (await fetch(`${world.dsh.url}/companion/${service}`, { method: 'POST', body: JSON.stringify(call) })).json()
}
