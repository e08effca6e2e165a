import type { Parley, ParleyStatus, Weixin } from './api.d.ts'
import type { PushMethods } from './methods.ts'

interface Admin {
  status(): Omit<ParleyStatus, 'connected'>
  call(request: { name: string; input: unknown }): unknown
}

/** Built on the admin API, which answers even when the bot could not start, and then says why. */
export function createServices(admin: Admin): { parley: Parley; weixin: Weixin } {
  const call = <Name extends keyof PushMethods>(name: Name, input: PushMethods[Name]['input']) =>
    admin.call({ name, input }) as PushMethods[Name]['output']
  const parley: Parley = {
    push: async (to, text) => call('push.send', { to, text }),
    sendAll: (text) => parley.push('all', text),
    status() {
      const status = admin.status()
      return { ...status, connected: status.accounts.some(({ state }) => state === 'receiving') }
    },
    sessions: () => (admin.status().accounts.length > 0 ? call('push.sessions', {}) : {}),
  }
  const weixin: Weixin = {
    ...parley,
    status() {
      const status = parley.status()
      const [problem] = [status, ...status.accounts].flatMap(({ problems }) => problems)
      const unknown = { loggedInAt: null, baseUrl: null, lastEventAt: null }
      const login = { active: false } as const
      return { ...status, ...unknown, lastError: problem?.en ?? null, sessionMap: parley.sessions(), login }
    },
  }
  return { parley, weixin }
}
