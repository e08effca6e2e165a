// The floor: the least that a plugin can do to put dsh's standard agent on WeChat. It stores and checks nothing.
// With `bare` its agents have no preset and no tools, which is the least that dsh can spend on anyone.
import { randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'

export const name = 'dsh-floor'
export const inject = ['agents', 'sessions']

export function apply(ctx) {
  const { accounts, bare } = JSON.parse(readFileSync(`${process.env.DSH_HOME}/parley/config.json`, 'utf8'))
  const { apiUrl, token } = accounts.wechat
  const headers = {
    'content-type': 'application/json',
    authorization: `Bearer ${token}`,
    authorizationtype: 'ilink_bot_token',
    'x-wechat-uin': 'MQ==',
    'ilink-app-id': 'bot',
    'ilink-app-clientversion': '1',
  }
  const post = async (path, fields) => {
    const body = JSON.stringify({ ...fields, base_info: { channel_version: '2.4.9' } })
    return (await fetch(`${apiUrl}/ilink/bot/${path}`, { method: 'POST', headers, body })).json()
  }
  const agents = new Map()
  const chats = new WeakMap()

  async function open(user) {
    const { agent } = await ctx.agents.create({
      sessionId: randomUUID(),
      meta: { cwd: process.cwd(), ...(!bare && { agentPreset: 'standard' }) },
      agentOptions: ctx.get('agentDefaultModel').currentSelection(),
      setup: async (agentCtx) => void (bare || (await ctx.get('agentPresets').mount(agentCtx, 'standard'))),
    })
    ctx.get('sessionTitle').rename(agent.session, 'floor')
    chats.set(agent.session, { user })
    return agent
  }

  async function take({ from_user_id: user, item_list: [{ text_item }] }) {
    if (!agents.has(user)) agents.set(user, open(user))
    const agent = await agents.get(user)
    if (text_item.text === '/stop') agent.cancel(Object.freeze({ kind: 'user' }))
    else
      agent.followup({
        id: randomUUID(),
        role: 'user',
        content: [{ type: 'text', ...text_item }],
        source: { kind: 'user' },
      })
  }

  ctx.on('session/event', (session, { type, data }) => {
    const chat = chats.get(session)
    if (chat && type === 'assistant/message') chat.text = data.message.content.map((block) => block.text).join('')
    if (!chat || type !== 'turn/end' || data.reason.kind !== 'completed') return
    const item_list = [{ type: 1, text_item: { text: chat.text } }]
    const msg = { to_user_id: chat.user, client_id: randomUUID(), message_type: 2, message_state: 2, item_list }
    post('sendmessage', { msg }).catch(() => {})
  })

  async function poll() {
    await ctx.get('loader').await()
    for (let cursor = ''; ;) {
      const { msgs, get_updates_buf } = await post('getupdates', { get_updates_buf: cursor })
      cursor = get_updates_buf || cursor
      for (const message of msgs) take(message).catch(console.error)
    }
  }
  poll().catch(() => {})
}
