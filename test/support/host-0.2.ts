import { randomUUID } from 'node:crypto'

const coded = (code, name = 'Error') => Object.assign(new Error(code), { code, name })

/**
 * A stand-in for dsh 0.2, which cannot be installed here. It models only what the plugin touches, and records a
 * violation for each thing that works on rc.8 but not on 0.2.
 */
export class Host02 {
  violations = []
  /** Stored sessions, by id. */
  logs = new Map()
  live = new Map()
  archived = new Set()
  /** Sessions that another process has open. */
  ownedElsewhere = new Set()
  /** The code with which the next `followup` finds its agent closing. */
  closesWith: string | undefined
  selection = { provider: 'deepseek-account', model: 'deepseek-flash' }
  guards = []
  provided = {}
  /** Plays one turn. It gets the helpers made in `#turn`. */
  script = async ({ answer, text }) => answer(`echo: ${text.split('\n').at(-1)}`)
  #listeners = []
  #disposers = []

  constructor(home) {
    const refuse = (what) => () => this.#violate(what)
    this.services = {
      dshHomePath: () => home,
      // The desktop app may not resolve host packages.
      loader: { await: async () => {}, import: async () => Promise.reject(new Error('cannot resolve')) },
      agentDefaultModel: { currentSelection: () => this.selection },
      agentPresets: {
        resolve: async (id = 'standard') => ({ id }),
        mount: async (agentCtx, id) => agentCtx.mounted.push(id),
      },
      sessions: { flush: async () => {} },
      sessionTitle: { rename: () => {} },
      sessionQuery: {
        readSession: async (id) =>
          this.logs.has(id)
            ? { events: this.logs.get(id).events }
            : Promise.reject(coded('SESSION_QUERY_SESSION_NOT_FOUND')),
      },
      userQuestions: {},
      jobs: { list: (owner) => (typeof owner === 'string' ? [] : this.#violate('jobs.list takes a session id')) },
      permissionPresets: {
        set: () => {},
        current: (session) => (Array.isArray(session) ? this.#violate('current takes the session') : 'workspace-write'),
      },
      connection: { rpc: { handle: refuse('rpc.handle throws for plugins') }, fetch: { register: () => () => {} } },
      webServer: { register: refuse('a raw route is open to all, or locked') },
      tools: { guard: (guard) => this.guards.push(guard), register: () => {} },
      agents: {
        get: (id) => this.live.get(id),
        list: () => [...this.live.values()],
        withoutInitiator: (work) => work(),
        create: async ({ sessionId: id, meta, agentOptions, setup }) => {
          if (this.logs.has(id)) this.#violate('create on a stored id')
          this.logs.set(id, { header: { id, ...meta }, events: [], model: agentOptions })
          return this.#open(id, setup)
        },
        // `agentOptions` is ignored: the recorded model wins.
        resume: async ({ resumeSessionId: id, setup }) => {
          if (this.ownedElsewhere.has(id)) throw coded('SESSION_ALREADY_OWNED', 'SessionAlreadyOwnedError')
          if (!this.logs.has(id)) throw new Error(`session "${id}" not found`)
          return this.#open(id, setup)
        },
      },
    }
    this.ctx = this.#context(this.services)
  }

  #violate(what) {
    this.violations.push(what)
    throw new Error(what)
  }

  /** Reading anything undeclared throws, `root` and `agent` included. */
  #context(services, own = {}, agent?) {
    const ctx = {
      ...own,
      agents: this.services.agents,
      sessions: this.services.sessions,
      get: (name) => services[name] ?? this.services[name],
      on: (name, listener, options = {}) =>
        this.#listeners[options.prepend ? 'unshift' : 'push']({ name, listener, agent, ...options }),
      inject: (_names, run) => run(proxy),
      provide: (name, service) => Object.assign(this.provided, { [name]: service }),
      effect: (start) => this.#disposers.push(start()),
    }
    const proxy = new Proxy(ctx, {
      get: (target, key) => (key in target ? target[key] : this.#violate(`ctx.${String(key)} is undeclared`)),
    })
    return proxy
  }

  #hearing(name, agent) {
    return this.#listeners.filter(
      (entry) => entry.name === name && (entry.agent ? entry.agent === agent : entry.global),
    )
  }

  #emit(name, agent, ...args) {
    for (const { listener } of this.#hearing(name, agent)) listener(...args)
  }

  waterfall(name, agent, input, last) {
    return this.#hearing(name, agent).reduceRight(
      (next, { listener }) =>
        () =>
          listener(input, next),
      last,
    )()
  }

  async #open(id, setup) {
    const log = this.logs.get(id)
    const session = new Proxy(
      { id, header: log.header },
      { get: (target, key) => (key === 'events' ? this.#violate('session.events is gone') : target[key]) },
    )
    const agent = {
      session,
      status: 'idle',
      tools: [],
      sections: [],
      inbox: { nextTurn: [], remove: () => false },
      model: { current: () => log.model, select: (model) => Object.assign(log, { model }) },
      cancel: (cause) => agent.abort.abort(cause),
      followup: (message) => {
        if (!message.id || message.role !== 'user' || message.source.kind === 'plugin')
          this.#violate('a message needs an id, a role and a kind of its own')
        const code = this.closesWith
        this.closesWith = undefined
        if (code) {
          this.live.delete(id)
          throw coded(code)
        }
        this.#turn(agent, log, message).catch((error) => this.violations.push(error.stack))
      },
    }
    const tools = {
      register: ({ name }) => agent.tools.push(name),
      restrict: (filter) => Object.assign(agent, { filter }),
    }
    const systemPrompt = { section: (section) => agent.sections.push(section), suppressRuntimeContext: () => {} }
    agent.ctx = this.#context({ tools, systemPrompt }, { mounted: [] }, agent)
    await setup(agent.ctx, agent)
    this.live.set(id, agent)
    this.#emit('agent/created', agent, { agent })
    return { agent, dispose: async () => this.live.delete(id) && this.#emit('agent/disposed', agent, { agent }) }
  }

  async #turn(agent, log, message) {
    const append = (type, data) => {
      log.events.push({ type, data })
      this.#emit('session/event', agent, agent.session, { type, data })
    }
    const frame = (fields) => this.#emit('agent/assistant-stream', agent, { agent, frame: fields })
    const stream = (text) => {
      frame({ type: 'start', attemptId: randomUUID() })
      frame({ type: 'chunk', chunk: { type: 'text-delta', index: 0, text } })
    }
    Object.assign(agent, { status: 'running', abort: new AbortController() })
    append('turn/start', {})
    this.#emit('agent/inbox/claimed', agent, { agent, message })
    const step = await this.waterfall('agent/pre-step', agent, { agent, signal: agent.abort.signal }, async () => ({
      kind: 'enter',
      messages: [message],
    }))
    const blocked = step.kind === 'reject' || this.archived.has(agent.session.id)
    if (!blocked) {
      append('user/message', message)
      if (this.#hearing('agent/request', agent).length > 0) this.#violate('agent/request may not change the route')
      await this.script({
        agent,
        text: message.content[0].text,
        model: log.model,
        stream,
        abandon: () => frame({ type: 'end', outcome: { kind: 'abandoned' } }),
        answer(text) {
          stream(text)
          append('assistant/message', { message: { content: [{ type: 'text', text }] } })
        },
        tool(name, args) {
          append('tool/call', { callId: 'c1', name, arguments: JSON.stringify(args) })
          return () =>
            append('tool/result', {
              message: {
                role: 'tool',
                isError: false,
                content: [{ type: 'text', text: 'ok' }],
                source: { callId: 'c1' },
              },
            })
        },
      })
    }
    append('turn/end', { reason: { kind: blocked ? 'blocked' : 'completed' } })
    agent.status = 'idle'
    this.#emit('agent/status', agent, { agent, status: 'idle' })
  }

  async unload() {
    await Promise.all(this.#disposers.splice(0).map((dispose) => dispose()))
    this.#listeners = []
    this.guards = []
  }
}
