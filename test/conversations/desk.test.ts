import { execFileSync } from 'node:child_process'
import { existsSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { calls, gate, says } from '../simulators/model.ts'
import { eventually } from '../support/dsh.ts'
import { attempt } from '../support/tools.ts'
import { openWorld, sharedWorld } from '../support/worlds.ts'

const world = sharedWorld({ configure: (config) => Object.assign(config, { agents: { preset: 'no-such-preset' } }) })
const { model } = world
const last = () => model.requests.at(-1)
const bash = (command, extra = {}) => calls('bash', { command, description: 'Run it', ...extra })
const send = (sessionId, text) =>
  world.desk('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] })
const summaryOf = async (id) => (await world.desk('session.list', {})).items.find(({ sessionId }) => sessionId === id)

async function type(sessionId, text) {
  await send(sessionId, text)
  await model.asked(text)
  await eventually(async () => !(await summaryOf(sessionId)).running)
  return model.about(text).at(-1)
}

/** A session begun in the web UI. */
async function atDesk(folder, title) {
  const path = world.path('user', folder)
  mkdirSync(path, { recursive: true })
  const { workspace } = await world.desk('workspace.create', { path })
  const { sessionId } = await world.desk('session.create', { workspaceId: workspace.workspaceId })
  await world.desk('session.rename', { sessionId, title })
  await type(sessionId, `DESK ${title} ${sessionId}`)
  return sessionId
}

async function boundTo(title, channel = 'line') {
  const owner = world.owner(channel)
  await owner.ask(`/switch ${title}`)
  await owner.ask('1')
  expect(await owner.ask('no')).toBe(`Switched to "${title}".`)
  return owner
}

describe('any dsh session', () => {
  test('切换会话 lists across workspaces, summarizes, and acts on the item that was shown', async () => {
    await world.member('line').ask('private talk')
    await atDesk('proj', '微信助手')
    const report = await atDesk('office', '周报')
    const owner = world.owner('line')
    expect((await owner.ask('切换会话。')).match(/^\d\. .*/gm)).toEqual([
      `1. 周报: 📁 office (${world.path('user', 'office')})`,
      `2. 微信助手: 📁 proj (${world.path('user', 'proj')})`,
    ])
    await atDesk('proj', 'newer')
    expect(await owner.ask('1')).toContain('Summarize "周报"')
    model.when('[The conversation:]', says('Topic: weekly report'))
    expect(await owner.ask('是')).toBe('Switched to "周报".\n\nTopic: weekly report')
    expect(last().prompt).toContain('DESK 周报')
    await owner.ask('go on')
    expect(last()).toMatchObject({ session: report, raw: expect.stringContaining('DESK 周报') })
    for (const text of ['当前会话', '当前工作区'])
      expect(await owner.ask(text)).toBe(
        `Session: 周报\nId: ${report}\nWorkspace: office (${world.path('user', 'office')})`,
      )

    await owner.ask('切换工作区')
    expect(await owner.ask('proj')).not.toContain('周报')
    await owner.ask('微信助手')
    expect(await owner.ask('hm')).toContain('Cancelled')
    await owner.ask('/workspace proj')
    await owner.ask('微信助手')
    expect(await owner.ask('否')).toBe('Switched to "微信助手".')
    expect(await owner.ask('/del 周报')).toContain('off the list')
    expect((await type(report, 'still here')).raw).toContain('go on')
  })

  test('is for owners alone', async () => {
    const mei = world.member('line')
    for (const text of ['切换会话', '切换工作区', '当前会话', '新增工作区', '新增会话', '/watch on', '/perm'])
      expect(await mei.ask(text)).toMatch(/owner/)
    const [{ chat }] = await world.call('sessions.list', { to: mei.id })
    const { sessions } = await world.call('sessions.available')
    await expect(world.call('sessions.bind', { chat, session: sessions[0].id })).rejects.toThrow("owner's direct chat")
  })

  test('新增工作区 and 新增会话 make what the web UI then shows', async () => {
    const owner = world.owner('line')
    for (const name of ['../out', 'a:b', '..', 'nul'])
      expect(await owner.ask(`/newworkspace ${name}`)).toContain('cannot be a folder')
    expect(await owner.ask('新增工作区')).toContain(world.path('proj'))
    expect(await owner.ask('我的项目')).toContain('is ready')
    expect(existsSync(world.path('proj', '我的项目'))).toBe(true)
    await owner.ask('新增会话')
    expect(await owner.ask('我的项目')).toContain('What is the new session called')
    expect(await owner.ask('计划')).toContain('Started "计划"')
    expect((await attempt(world, owner, 'bash', { command: 'pwd', description: 'Where' })).trim()).toBe(
      world.path('proj', '我的项目'),
    )
    const { items } = await world.desk('workspace.list', {})
    expect(items.find(({ title }) => title === '我的项目').sessionIds).toEqual([last().session])
    await owner.ask('/rename 新计划')
    expect((await world.call('sessions.available')).sessions[0]).toMatchObject({ id: last().session, title: '新计划' })
  })

  test('a binding and its model survive a restart; a lost one is found by title, and never made anew', async () => {
    const [kept, moved, gone] = [
      await atDesk('keep', 'kept'),
      await atDesk('keep', 'moved'),
      await atDesk('keep', 'gone'),
    ]
    const owners = [await boundTo('kept'), await boundTo('moved'), await boundTo('gone')]
    await owners[0].ask('/model deepseek-v4-pro')
    const twin = await atDesk('keep', 'moved')
    await world.dsh.end('SIGTERM')
    for (const id of [moved, gone]) rmSync(globSync(world.path('sessions', '*', id))[0], { recursive: true })
    await world.boot()
    await owners[0].ask('hello')
    expect(last()).toMatchObject({
      session: kept,
      body: { model: 'deepseek-v4-pro' },
      tools: expect.arrayContaining(['bash']),
    })
    expect(await owners[1].ask('hello')).toBe('echo: hello')
    expect(last().session).toBe(twin)
    expect(await owners[2].ask('hello')).toContain('cannot be opened')
    expect(globSync(world.path('sessions', '*', gone))).toEqual([])
    await owners[2].ask('/new')
    expect(await owners[2].ask('/retry')).toBe('echo: hello')
  })
})

describe('one conversation on desk and phone', () => {
  test("a bound session has walls and approvals during a chat's turn, and is left alone at the desk", async () => {
    const id = await atDesk('walls', 'walled')
    const owner = await boundTo('walled')
    const file_path = world.path('parley', 'config.json')
    expect(await attempt(world, owner, 'read', { file_path })).toContain('out of reach')
    const fromChat = last().body
    expect(await attempt(world, owner, 'bash', { command: `cat ${file_path}`, description: 'Look' })).not.toContain(
      'channelSecret',
    )
    writeFileSync(world.path('user', 'walls', 'notes'), '')
    model.when('tidy up', bash('rm notes'), says('left it'))
    expect(await owner.ask('tidy up')).toContain('rm notes')
    expect(await owner.ask('/no')).toBe('left it')
    model.when('read at the desk', calls('read', { file_path }), says('read'))
    const { toolResult, body } = await type(id, 'read at the desk')
    expect(toolResult).toContain('channelSecret')
    expect([body.tools, body.messages[0]]).toEqual([fromChat.tools, fromChat.messages[0]])
    await world.settled()
    expect(owner.unread).toEqual([])
  })

  test("a bound session gains the chat's tools once, and keeps them whoever opens it next", async () => {
    const id = await atDesk('gains', 'equipped')
    const before = last().body
    const owner = await boundTo('equipped', 'wechat')
    const path = `${world.home}-minutes.txt`
    writeFileSync(path, 'agreed')
    model.when('send the minutes', calls('parley_send', { path }), says('Sent.'))
    await owner.say('send the minutes')
    expect((await owner.nextFile()).bytes.toString()).toBe('agreed')
    await world.settled()
    const { body } = model.about('send the minutes')[0]
    expect(body.messages[0]).toEqual(before.messages[0])
    expect(body.tools).toEqual(expect.arrayContaining(before.tools))
    await world.restart('SIGTERM')
    model.when('send from the desk', calls('parley_send', { path }), says('Not sent.'))
    const atTheDesk = await type(id, 'send from the desk')
    expect(atTheDesk.toolResult).toContain('only in a turn that came from a chat')
    await owner.say('and from the phone')
    for (const later of [atTheDesk, await model.asked('and from the phone')])
      expect(later.body.tools).toEqual(body.tools)
    await atDesk('gains', 'never bound')
    expect(last().body.tools).toEqual(before.tools)
  })

  test("a subagent that a chat's turn starts in a bound session has the walls too, and its result is delivered", async () => {
    await atDesk('children', 'delegating')
    const owner = await boundTo('delegating')
    const held = gate()
    const file_path = world.path('parley', 'config.json')
    model.when(/^CHILD-TASK/, calls('read', { file_path }, { after: held.opened }), says('CHILD-RESULT'))
    model.when('CHILD-RESULT', says('The child is back.'))
    model.when('hand it on', calls('subagent', { description: 'Look', prompt: 'CHILD-TASK' }), says('Handed on.'))
    expect(await owner.ask('hand it on')).toBe('Handed on.')
    held.open()
    expect(await owner.next()).toBe('The child is back.')
    expect(model.about('CHILD-TASK').findLast(({ toolResult }) => toolResult).toolResult).toContain('out of reach')
  })

  test("/watch mirrors the desk's turns and their approvals", async () => {
    const id = await atDesk('watch', 'watched')
    const owner = await boundTo('watched', 'wechat')
    await owner.ask('/watch on')
    await type(id, 'typed there')
    expect(await owner.next()).toBe('🖥 typed there\n\necho: typed there')
    const file = world.path('user', 'outside')
    const escalation = { sandbox_permissions: 'danger-full-access', justification: 'It is outside.' }
    model.when('write outside', bash(`echo done > ${file}`, escalation), says('written'))
    await send(id, 'write outside')
    expect(await owner.next()).toContain('echo done')
    await world.settled()
    expect(await owner.ask('/yes')).toContain('written')
    expect(readFileSync(file, 'utf8')).toBe('done\n')
    await owner.ask('/watch off')
    await type(id, 'unseen')
    expect(await owner.ask('hello')).toBe('echo: hello')
  })

  test('/perm sets the preset of one session', async () => {
    const owner = world.owner('line')
    const read = () => attempt(world, owner, 'read', { file_path: world.path('parley', 'config.json') })
    expect(await owner.ask('/perm')).toMatch(/is workspace-write[\s\S]*3\. danger-full-access/)
    expect(await owner.ask('3')).toContain('now danger-full-access')
    expect(await read()).toContain('channelSecret')
    await owner.ask('/perm read-only')
    expect(await read()).toContain('out of reach')
    await owner.ask('/new')
    expect(await owner.ask('/perm')).toContain('is workspace-write')
  })

  test('in a browser, a session goes on from the web UI and from a chat in turn', async () => {
    await atDesk('browser', 'Holiday plans')
    const owner = await boundTo('Holiday plans')
    const { chromium } = await import('playwright-core')
    const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim()
    await using browser = await chromium.launch({ executablePath })
    const page = await browser.newPage({ locale: 'en-US' })
    await page.goto(world.dsh.url)
    await page.getByRole('button', { name: 'Continue' }).click()
    await page.getByText('Holiday plans').first().click()
    const write = async (text) => {
      await page.getByPlaceholder('Message the agent').fill(text)
      await page.keyboard.press('Enter')
      await page.getByText(`echo: ${text}`).first().waitFor()
    }
    await write('first at the desk')
    expect(await owner.ask('then on the phone')).toBe('echo: then on the phone')
    expect(last().raw).toContain('first at the desk')
    await page.getByText('echo: then on the phone').first().waitFor()
    await write('back at the desk')
    expect(last().raw).toContain('then on the phone')
  })
})

describe('bindings in the settings', () => {
  test('each is applied once, before any message, and again when it changes', async () => {
    const id = await atDesk('static', 'set in the file')
    const [first, second] = [world.owner('line'), world.owner('wechat')]
    const activeOf = async (owner) => (await world.call('sessions.list', { to: owner.id }))[0]?.active
    world.config.bindings = {
      [first.id]: { session: id },
      [`wechat:${second.id}`]: { workspace: 'static', name: 'phone' },
    }
    world.saveConfig()
    await eventually(async () => (await activeOf(first)) && (await activeOf(second)))
    await first.ask('hello')
    expect(last().session).toBe(id)
    expect(await second.ask('/where')).toMatch(/phone.*Workspace: static/s)

    await first.ask('/new elsewhere')
    await world.dsh.end('SIGTERM')
    const early = world.owner('wechat')
    early.say('said before the start')
    world.config.bindings[early.id] = { session: id }
    world.saveConfig()
    await world.boot()
    expect(await early.next()).toBe('echo: said before the start')
    expect(last().session).toBe(id)

    world.config.bindings[`wechat:${second.id}`] = { session: id }
    world.saveConfig()
    await eventually(async () => (await activeOf(second)) === id)
    expect(await first.ask('/where')).toContain('elsewhere')
  })

  test('a member is never bound, and an owner hears once of what is wrong', async () => {
    await using own = await openWorld({ on: ['line'] })
    const [owner, mei] = [own.owner('line'), own.member('line')]
    await owner.ask('hello')
    const [{ active: session }] = await own.call('sessions.list', { to: owner.id })
    own.config.bindings = { [mei.id]: { session }, [owner.id]: { session, workspace: 'both' } }
    own.saveConfig()
    expect(await owner.next()).toMatch(/"bindings".*not applied.*only in an owner's direct chat/)
    expect((await own.admin('status')).problems).toMatchObject([{ en: expect.stringContaining('either "session"') }])
    await own.restart('SIGTERM')
    await mei.ask('hello')
    expect(own.model.requests.at(-1).session).not.toBe(session)
    await own.settled()
    expect(owner.texts).toHaveLength(2)
  })
})

describe("the owner's tools", () => {
  test('list sessions and bind a chat from the desk, in under 700 bytes', async () => {
    const id = await atDesk('tools', 'with tools')
    const owner = world.owner('wechat')
    await owner.ask('hello')
    model.when('list them', calls('parley_sessions', {}), says('listed'))
    const { toolResult, body } = await type(id, 'list them')
    const { thisSession, chats } = JSON.parse(toolResult)
    const { chat } = chats.find((entry) => entry.with === owner.id)
    model.when('bind it', calls('parley_bind', { chat, session: thisSession }), says('bound'))
    await type(id, 'bind it')
    expect(await owner.next()).toBe('Switched to "with tools".')
    await owner.ask('hello')
    expect(last().session).toBe(id)
    const ours = body.tools.filter((tool) => /^parley_(sessions|bind)$/.test(tool.function.name))
    expect(ours).toHaveLength(2)
    expect(JSON.stringify(ours).length).toBeLessThan(700)
  })

  test("need a yes when a chat's agent binds, and are closed to members at any reach", async () => {
    const [owner, mei] = [world.owner('line'), world.member('line')]
    await owner.ask('hello')
    const [{ chat }] = await world.call('sessions.list', { to: owner.id })
    model.when('move me', calls('parley_bind', { chat, workspace: 'tools' }), says('done'))
    expect(await owner.ask('move me')).toContain('Allow it?')
    await owner.ask('yes')
    expect(await owner.ask('/where')).toContain('Workspace: tools')
    expect(await world.call('sessions.reset', { chat })).toMatchObject({ active: null })
    await mei.ask('hello')
    expect(last().tools).not.toContain('parley_sessions')
    expect(await attempt(world, mei, 'parley_sessions', {})).not.toContain('thisSession')
    await world.cli('people', 'reach', mei.id, 'host')
    expect(await attempt(world, mei, 'parley_sessions', {})).toContain("only in an owner's direct chat")
  })
})
