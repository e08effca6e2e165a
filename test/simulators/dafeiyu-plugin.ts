import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'

// A stand-in for dsh-persona-dafeiyu, loaded into dsh. As in its older versions, the store is read only once.
// `/test` is not the real plugin's: it sets faults, and tells what was set.

export const name = 'dsh-persona-dafeiyu'
export const inject = ['webServer', 'systemPrompt']

const BUILTINS = [
  { id: 'dafeiyu', name: '大肥鱼', text: 'THEIR-FISH' },
  { id: 'acha', name: '阿茶', text: 'THEIR-TEA' },
  { id: 'tinglan', name: '听澜', text: 'THEIR-TIDE' },
]

export function apply(ctx) {
  const storePath = join(process.env.DSH_HOME, 'storages', name, 'personas.json')
  const store = JSON.parse(readFileSync(storePath, 'utf8'))
  const all = [
    ...BUILTINS.map((persona) => ({ ...persona, source: 'builtin' })),
    ...store.personas.map((persona) => ({ ...persona, source: 'imported' })),
  ]
  const sessions = {}
  let fault: string | undefined

  const need = (id) => {
    const persona = all.find((entry) => entry.id === id)
    if (!persona) throw new Error('no such persona')
    return persona
  }
  const effective = (sessionId) => {
    const own = store.mode === 'session' ? sessions[sessionId] : undefined
    return own === 'none' ? undefined : need(own ?? store.current)
  }
  const actions = {
    'set-mode'({ mode }) {
      store.mode = mode
      writeFileSync(storePath, JSON.stringify(store))
    },
    'set-session-persona'({ sessionId, personaId, none }) {
      sessions[sessionId] = none ? 'none' : personaId ? need(personaId).id : undefined
    },
  }
  const routes = {
    'GET /status': () => ({
      plugin: name,
      mode: store.mode,
      current: store.current,
      storePath,
      personas: all.map(({ id, name, source, text }) => ({
        id,
        name,
        source,
        builtin: source === 'builtin',
        enabled: !store.disabled.includes(id),
        chars: text.length,
      })),
    }),
    'GET /persona': (query) => (fault === 'no-text' ? { id: query.get('id') } : need(query.get('id'))),
    'POST /mutate': (_query, body) => actions[body.action](body),
  }

  async function handler(request, response) {
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1')
    const route = `${request.method} ${pathname.slice(`/api/${name}`.length)}`
    const answer = (value, status = 200) => response.writeHead(status).end(JSON.stringify(value))
    const body = request.method === 'POST' ? await json(request) : {}
    if (route === 'POST /test') {
      fault = body.fault
      return answer({ sessions, current: store.current })
    }
    if (!routes[route]) return answer({ ok: false }, 405)
    try {
      if (fault === 'failing') throw new Error('broken')
      answer({ ok: true, value: routes[route](searchParams, body) })
    } catch (error) {
      answer({ ok: false, error: error.message })
    }
  }

  ctx.effect(() => ctx.webServer.register({ kind: 'prefix', path: `/api/${name}`, handler }))
  ctx.effect(() =>
    ctx.systemPrompt.section({
      name: 'dafeiyu:persona',
      order: 1,
      text: ({ agent }) => effective(agent?.session.id)?.text ?? '',
    }),
  )
}
