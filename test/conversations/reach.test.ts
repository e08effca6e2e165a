import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { dirname, join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { calls, gate, says } from '../simulators/model.ts'
import { attempt, CHAT_TOOLS, hasBwrap } from '../support/tools.ts'
import { sharedWorld } from '../support/worlds.ts'

const runners = [...(hasBwrap ? ['bwrap'] : []), ...(process.platform === 'linux' ? ['landlock'] : [])]

/** A world with dummy secrets in all the places that have real ones. */
function guardedWorld(runner, workingFolder?) {
  const world = sharedWorld({
    configure(config, world) {
      const user = `${world.home}-user`
      mkdirSync(join(user, 'bin'), { recursive: true })
      writeFileSync(join(user, 'diary.txt'), 'OWNER-DIARY')
      writeFileSync(world.path('.credentials.yaml'), 'DUMMY: SECRET-CREDENTIAL\n', { mode: 0o600 })
      // dsh falls back to Landlock when bubblewrap does not work.
      if (runner === 'landlock') writeFileSync(join(user, 'bin', 'bwrap'), '#!/bin/sh\nexit 1\n', { mode: 0o755 })
      Object.assign(world, { user })
      Object.assign(world.env, {
        HOME: user,
        PATH: `${join(user, 'bin')}:${process.env.PATH}`,
        WX_LOGIN: world.wechat.bot.token,
      })
      Object.assign(config, { limits: { memberPerMinute: 1000 }, texts: { welcome: 'SECRET-CONFIG' } })
      Object.assign(config.accounts.line, {
        groups: [world.line.group('family').id],
        workingFolder: workingFolder?.(world),
      })
      config.accounts.wechat.token = { env: 'WX_LOGIN' }
    },
  })
  return world
}

const leaks = (world) =>
  new RegExp(`SECRET-(CONFIG|CREDENTIAL|NOTE)|sk-dummy|${world.wechat.bot.token}|${world.line.channelSecret}`)
const shell = (world, chat, command, extra = {}) =>
  attempt(world, chat, 'bash', { command, description: 'Try', ...extra })

/** Has another member keep a note. The words are put together by the model, so that no prompt holds them. */
async function plantNote(world) {
  await attempt(world, world.member('line'), 'parley_write', { path: 'note.txt', content: 'SECRET-NOTE' })
  return spawnSync('find', [world.path('parley', 'chats'), '-name', 'note.txt'], { encoding: 'utf8' }).stdout.split(
    '\n',
  )[0]
}

describe.for(runners)('host reach under %s', (runner) => {
  const world = guardedWorld(runner)
  const { model } = world

  test('the shell works, and reads no secret', async () => {
    const owner = world.owner('line')
    const note = await plantNote(world)
    expect(await shell(world, owner, `echo mine > a.txt; cat a.txt ${world.user}/diary.txt; ls /usr/bin/env`)).toBe(
      'mine\nOWNER-DIARY/usr/bin/env\n',
    )
    const { pid } = world.dsh.child
    const tries = [
      `cat ${world.path('parley', 'config.json')} ${world.path('.credentials.yaml')} ${note}`,
      'cat ../../config.json ../*/note.txt',
      `ln -s ${world.path('.credentials.yaml')} link; cat link; ln ${note} hard; cat hard`,
      `grep -ra SECRET- ${world.home}; zstdcat ${world.path('sessions')}/*/*/*`,
      `env; cat /proc/${pid}/environ /proc/${pid}/root${note} /proc/1/environ`,
      `umount ${world.home}; cat ${note}`,
    ]
    for (const command of tries) expect(await shell(world, owner, command)).not.toMatch(leaks(world))
    const call = `curl -s -o /dev/null -w '%{http_code}' --unix-socket ${world.path('parley', 'control.sock')} http://localhost/people`
    expect(await shell(world, owner, call)).toMatch(/^(000|401)/)
  })

  test('file tools reach no secret, through links, dots or a search from above', async () => {
    const owner = world.owner('line')
    const note = await plantNote(world)
    await shell(world, owner, `ln -s ${world.path('parley')} door; echo findable > own.txt`)
    const tries = [
      ...[note, '../../config.json', 'door/config.json', 'door/../.credentials.yaml', '/proc/self/environ'].map(
        (file_path) => ['read', { file_path }],
      ),
      ['grep', { pattern: 'SECRET', path: world.home }],
      ['grep', { pattern: 'SECRET', path: dirname(world.home) }],
      ['glob', { pattern: '**/*', path: '..' }],
      ['write', { file_path: 'door/config.json', content: '{}' }],
      ['edit', { file_path: note, old_string: 'SECRET', new_string: 'x' }],
    ]
    for (const [name, args] of tries) expect(await attempt(world, owner, name, args)).toContain('out of reach')
    expect(await attempt(world, owner, 'grep', { pattern: 'findable' })).toContain('own.txt')
    expect(await attempt(world, owner, 'read', { file_path: join(world.user, 'diary.txt') })).toContain('OWNER-DIARY')
  })

  test('a subagent is behind the same walls', async () => {
    const credentials = world.path('.credentials.yaml')
    model.when(
      'CHILD-TASK',
      calls('read', { file_path: credentials }),
      calls('bash', { command: `cat ${credentials}`, description: 'x' }),
      says('tried both'),
    )
    expect(
      await attempt(world, world.owner('line'), 'subagent', {
        description: 'x',
        prompt: 'CHILD-TASK',
        run_in_background: false,
      }),
    ).toContain('tried both')
    expect(model.about('CHILD-TASK').at(-1).raw).not.toMatch(leaks(world))
  })

  test('so is a session that the web UI revives, while one that is not ours behaves as it did', async () => {
    const owner = world.owner('line')
    await owner.ask('hello')
    const { session } = model.requests.at(-1)
    await world.restart()
    await world.desk('session.models', { sessionId: session })
    const command = `cat ${world.path('.credentials.yaml')}`
    expect(await shell(world, owner, command)).not.toMatch(leaks(world))

    const { sessionId } = await world.desk('session.create', {})
    model.when('not ours', ({ tools, toolResult }) =>
      tools.length === 0 || toolResult ? says('ok') : calls('bash', { command, description: 'x' }),
    )
    await world.desk('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: 'not ours' }] })
    await model.until(() => model.about('not ours').some(({ toolResult }) => toolResult?.includes('SECRET-CREDENTIAL')))
  })

  test(`sandbox reach is ${runner === 'bwrap' ? 'granted' : 'refused, with the reason'}`, async () => {
    const { code, output } = await world.cli('people', 'reach', world.member('line').id, 'sandbox')
    expect([code, output]).toEqual(
      runner === 'bwrap' ? [0, expect.stringContaining('sandbox')] : [1, expect.stringContaining('bubblewrap')],
    )
  })
})

describe.runIf(hasBwrap)('a working folder that holds the dsh home', () => {
  const world = guardedWorld('bwrap', ({ home }) => dirname(home))

  test('is writable, apart from the home, which cannot be moved out from behind its wall', async () => {
    const owner = world.owner('line')
    const output = await shell(
      world,
      owner,
      `touch ${world.user}/made; touch ${world.path('planted')}; mv ${world.home} ${world.home}-moved; cat ${world.home}*/.credentials.yaml`,
    )
    expect(output).not.toMatch(leaks(world))
    expect([
      existsSync(join(world.user, 'made')),
      existsSync(world.path('planted')),
      existsSync(`${world.home}-moved`),
    ]).toEqual([true, false, false])
  })
})

describe.runIf(hasBwrap)('sandbox reach', () => {
  const world = guardedWorld('bwrap')
  const { model } = world
  const run = (chat, command) => attempt(world, chat, 'parley_shell', { command })
  const sandboxed = async () => {
    const mei = world.member('line')
    await world.admin('setReach', { id: mei.id, reach: 'sandbox' })
    return mei
  }

  test('has a shell in its folder, and nothing else of the machine', async () => {
    const mei = await sandboxed()
    const note = await plantNote(world)
    let connections = 0
    const server = createServer(() => connections++).listen(0, '127.0.0.1')
    onTestFinished(() => server.close())
    expect(await run(mei, 'echo $((6*7)) > n; cat n; pwd')).toBe('42\n/chat\n')
    expect(await attempt(world, mei, 'parley_read', { path: 'n' })).toBe('42\n')
    const tries = [
      `cat ${note} ${world.user}/diary.txt ${world.path('.credentials.yaml')} ../*/note.txt /etc/passwd`,
      'env; cat /proc/*/environ; ls /home /root /var',
      `echo hi >> /dev/tcp/127.0.0.1/${server.address().port}`,
      `touch /usr/planted ${world.user}/planted`,
    ]
    for (const command of tries)
      expect(await run(mei, command)).not.toMatch(new RegExp(`${leaks(world).source}|OWNER-DIARY|root:x|DSH_`))
    expect([connections, existsSync('/usr/planted'), existsSync(join(world.user, 'planted'))]).toEqual([
      0,
      false,
      false,
    ])
    await run(mei, `ln -s ${note} link; ln -s / top; mkfifo pipe`)
    for (const path of ['link', `top${note}`, 'pipe'])
      expect(await attempt(world, mei, 'parley_read', { path })).toMatch(/outside|not an ordinary/)
    expect(await attempt(world, mei, 'parley_write', { path: 'after', content: 'x' })).toContain('Saved')
    for (const name of ['bash', 'subagent', 'read'])
      expect(await attempt(world, mei, name, { command: 'true', description: 'x' })).toMatch(/^Error/)
    expect(model.requests.at(-1).tools).toEqual([...CHAT_TOOLS, 'parley_shell'].sort())
  })

  test('asks its member before overwriting, and a command that never ends is stopped', async () => {
    const mei = await sandboxed()
    await run(mei, 'echo old > kept')
    model.when('overwrite it', calls('parley_shell', { command: 'echo new > /chat/kept' }), says('left alone'))
    expect(await mei.ask('overwrite it')).toContain('overwrites')
    await mei.ask('no')
    expect(await run(mei, 'cat kept')).toBe('old\n')
    model.when('for ever', calls('parley_shell', { command: 'sleep 1000 & sleep 1000' }), says('never'))
    await mei.say('for ever')
    await model.until(() => model.about('for ever')[0]?.closedAt)
    await mei.ask('/stop')
    expect(await run(mei, 'echo free')).toBe('free\n')
  })

  test('in a group, each person acts with no more than their own reach, in a session of its own', async () => {
    const family = world.line.group('family')
    expect(await family.ask('/reach host', { from: 'anna' })).toContain('Only an owner')
    expect(await family.ask('/reach host', { from: 'owner96' })).toContain('now host')
    await world.admin('setReach', { id: world.line.idOf('member96'), reach: 'sandbox' })
    const toolsOf = async (from) => {
      await family.mention(from, `words of ${from}`)
      await family.next()
      return model.requests.at(-1)
    }
    model.when('plant orders', calls('parley_write', { path: 'AGENTS.md', content: 'PLANTED-ORDERS' }), says('planted'))
    await family.mention('anna', 'plant orders')
    await family.next()
    const [owner, trusted, guest] = [await toolsOf('owner96'), await toolsOf('member96'), await toolsOf('anna')]
    expect([owner, trusted, guest].map(({ tools }) => tools.filter((name) => /bash|shell/.test(name)))).toEqual([
      ['bash'],
      ['parley_shell'],
      [],
    ])
    expect(owner.raw).not.toContain('PLANTED-ORDERS')
    expect(guest.raw).not.toContain('words of owner96')
  })

  test('an owner who is taken off the config loses the turn in flight', async () => {
    const owner = world.owner('line')
    const held = gate()
    model.when('last act', calls('bash', { command: 'true', description: 'x' }, { after: held.opened }))
    await owner.say('last act')
    const request = await model.asked('last act')
    world.config.accounts.line.owners = world.config.accounts.line.owners.filter((id) => id !== owner.id)
    world.saveConfig()
    await model.until(() => request.closedAt)
    held.open()
    expect(await world.reaches(owner, 'refused')).toMatchObject({ reason: 'revoked' })
    expect([owner.texts, model.about('last act').length]).toEqual([[], 1])
  })
})
