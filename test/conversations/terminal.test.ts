import { execFileSync } from 'node:child_process'
import { openSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { calls, fails, gate, says } from '../simulators/model.ts'
import { eventually, root } from '../support/dsh.ts'
import { png } from '../support/files.ts'
import { Tmux } from '../support/tmux.ts'
import { openWorld, sharedWorld } from '../support/worlds.ts'

const world = sharedWorld({ on: [] })
const { model } = world
const never = () => gate().opened
const open = (size?) => new Tmux(world, size).start()
const count = (text, part) => text.split(part).length - 1
const MODES = ['alternate_on', 'cursor_flag', 'mouse_any_flag', 'wrap_flag']
const RESTORED = '0 1 0 1'

describe('fullscreen', () => {
  test('a turn streams, shows its work in blocks, and ends as one copy', async () => {
    using tmux = await open()
    const held = gate()
    const todos = [
      { content: 'Count', status: 'completed' },
      { content: 'Report', status: 'in_progress' },
    ]
    model.when(
      'do the work',
      calls('todo_write', { todos }),
      calls('bash', { command: 'echo counted', description: 'Count' }),
      says(['The **first** half, a_b[0] for $5 or $6. ', held.opened, '\n\n```js\nconst second = "half"\n```']),
    )
    tmux.enter('do the work')
    const during = await tmux.shows('The first half, a_b[0] for $5 or $6.')
    expect(during).toMatch(/✓ Count\s+▸ Report\s+● bash echo counted/)
    expect(during).toContain('working')
    held.open()
    const after = await tmux.shows(/const second[\s\S]*connected · .+ · [1-9][\d.]*K? tokens/)
    expect(count(after, 'The first half')).toBe(1)
    expect(tmux.painted).toContain('mconst\u001b[')
  })

  test('an approval takes an arrow and Enter, and Enter alone approves nothing', async () => {
    using tmux = await open()
    const remove = calls('bash', { command: 'touch made; rm made && echo gone', description: 'Remove' })
    model.when('tidy up', remove, ({ toolResult }) => says(`Result: ${toolResult}`))
    tmux.enter('tidy up')
    await tmux.shows('↑ ↓ and Enter')
    tmux.press('Enter', 'Down', 'Down')
    expect(await tmux.shows('▸ 2. Deny')).toContain('waiting for you')
    tmux.press('Up', 'Enter')
    expect(await tmux.shows('Result: gone')).not.toContain('↑ ↓ and Enter')
  })

  test('a question takes one answer by arrows, or several by Space', async () => {
    using tmux = await open()
    const options = ['烏龍', 'Green', 'Black'].map((label) => ({ label }))
    const questions = [
      { id: 'one', question: 'Which first?', options },
      { id: 'more', question: 'Which else?', options, multi_select: true },
    ]
    model.when('ask me', calls('ask_user_question', { questions }), says('Brewing.'))
    tmux.enter('ask me')
    await tmux.shows('↑ ↓ and Enter')
    tmux.press('Down', 'Down', 'Enter')
    await tmux.shows('Space ticks')
    tmux.press('Down', 'Space', 'Down', 'Space', 'Space', 'Down', 'Space')
    await tmux.shows(/\[x\] 1\. 烏龍\s+\[ \] 2\. Green\s+▸ \[x\] 3\. Black/)
    tmux.press('Enter')
    expect(await tmux.shows('Brewing.')).not.toContain('Space ticks')
    expect(JSON.parse(model.about('ask me').at(-1).toolResult).answers).toMatchObject([
      { selected: ['Green'] },
      { selected: ['烏龍', 'Black'] },
    ])
  })

  test('options are shown once, with their descriptions, and again by the next terminal, where a number answers', async () => {
    const options = [{ label: 'Train', description: `${'slow but '.repeat(10)}scenic` }, { label: 'Plane' }]
    const questions = [{ id: 'way', question: 'Which way, [a] or b_?', options }]
    model.when('plan a trip', calls('ask_user_question', { questions }), ({ toolResult }) =>
      says(`Took ${/Train|Plane/.exec(toolResult)}`),
    )
    const asked = /Which way, \[a\] or b_\?\s+1\. Train: slow[\s\w]+scenic\s+2\. Plane\s+↑ ↓ and Enter/
    using first = await open()
    first.enter('plan a trip')
    expect(count(await first.shows(asked), 'Plane')).toBe(1)
    await eventually(async () => (await world.admin('readTerminal', {})).entries.every(({ seq }) => seq === 0))
    expect(await world.cli('-p', '1')).toMatchObject({ code: 3, output: expect.stringContaining('nothing was sent') })
    using second = await open()
    expect(count(await second.shows(asked), 'Which way')).toBe(1)
    second.enter('2')
    for (const tmux of [first, second]) expect(await tmux.shows('Took Plane')).not.toContain('↑ ↓ and Enter')
  })

  test('sending or choosing brings the view back from above, and the marked row is never off the screen', async () => {
    using tmux = await open({ height: 14 })
    const options = Array.from({ length: 30 }, (_, index) => ({ label: `Seat ${index + 1}` }))
    const questions = [{ id: 'seat', question: 'Which seat?', options }]
    model.when('book a seat', calls('ask_user_question', { questions }), says(`${'Booked.\n\n'.repeat(20)}Enjoy.`))
    const scrollAway = (words) => {
      tmux.press('PageUp')
      return eventually(() => !tmux.screen.includes(words))
    }
    tmux.enter('book a seat')
    await tmux.shows('↑ ↓ and Enter')
    await scrollAway('↑ ↓ and Enter')
    tmux.press('Down')
    await tmux.shows(/▸ 1\. Seat 1[\s\S]*↑ ↓ and Enter/)
    tmux.press('Enter')
    await tmux.shows(/Enjoy\.[\s\S]*connected/)
    await scrollAway('Enjoy.')
    tmux.enter('thanks')
    await tmux.shows('echo: thanks')
  })

  test('a subagent is one line, and its own words stay out of the chat', async () => {
    using tmux = await open()
    const held = gate()
    const task = { description: 'Count the files', prompt: 'CHILD-TASK', run_in_background: false }
    model.when('hand it on', calls('subagent', task, { text: 'Handing on.' }), says('It found three.'))
    model.when('CHILD-TASK', says(['CHILD-WORDS', held.opened]))
    tmux.enter('hand it on')
    await model.asked('CHILD-TASK')
    await tmux.shows(/Handing on\.\s+↳ subagent Count the files\s+─[\s\S]*working/)
    held.open()
    expect(await tmux.shows(/↳ subagent Count the files\s+It found three\./)).not.toContain('CHILD-')
  })

  test('a file is attached by its dragged path, and one that the agent sends is saved beside others', async () => {
    using tmux = await open()
    writeFileSync(world.path('user', '筆記 1.txt'), 'ATTACHED-WORDS')
    const copy = ({ prompt }) => calls('parley_send', { path: /\/\S+\/筆記 1\.txt/.exec(prompt)[0] })
    model.when('send it back', copy, copy, says('Both sent.'))
    tmux.enter(`/attach '${world.path('user', '筆記 1.txt')}'`)
    await tmux.shows('+ 筆記 1.txt')
    tmux.enter('send it back')
    await tmux.shows(/1-2\.txt[\s\S]*Both sent/)
    for (const name of ['筆記 1.txt', '筆記 1-2.txt'])
      expect(readFileSync(world.path('user', 'Downloads', name), 'utf8')).toBe('ATTACHED-WORDS')
  })

  test('a picture is taken as one, and NO_COLOR is obeyed', async () => {
    using tmux = new Tmux(world)
    writeFileSync(world.path('user', 'cat.png'), png())
    tmux.enter('export NO_COLOR=1')
    tmux.command('chat --attach cat.png')
    await tmux.shows('+ cat.png')
    model.when('what is this', says('# A cat\n\n```js\nconst cat = 1\n```'))
    tmux.enter('what is this')
    await tmux.shows(/const cat[\s\S]*connected/)
    expect((await model.asked('what is this')).prompt).toMatch(/picture.*cat\.png/is)
    expect(tmux.painted).not.toMatch(/\[(\d+;)*[39][0-8][;m]/)
  })

  test('Esc stops a turn', async () => {
    using tmux = await open()
    model.when('go on for ever', says(['Chapter one', never()]))
    tmux.enter('go on for ever')
    await tmux.shows('Chapter one')
    tmux.press('Escape')
    await tmux.shows(/Stopped\.[\s\S]*connected/)
  })

  test('Chinese and emoji keep the cursor on its cell, and are deleted whole', async () => {
    using tmux = await open()
    tmux.type('你好🙂a𠮷👨‍👩‍👧')
    await tmux.shows('你好🙂a𠮷')
    tmux.press('BSpace', 'BSpace')
    await eventually(() => tmux.ask('cursor_x') === '8')
    tmux.press('Enter')
    await tmux.shows(/echo: 你好🙂a\s*\n/)
  })

  test('a paste and Alt+Enter make lines, Up brings a message back, and commands complete', async () => {
    using tmux = await open()
    tmux.paste('line one\nline two')
    tmux.press('M-Enter')
    tmux.enter('line three')
    expect((await model.asked('line three')).prompt).toContain('line one\nline two\nline three')
    await tmux.shows(/echo: [\s\S]*connected/)
    using second = await open()
    second.press('Up')
    await second.shows('line three')
    second.press('C-c')
    second.type('/sta')
    await second.shows('status')
  })

  test('a resize lays the text out again', async () => {
    using tmux = await open({ width: 100, height: 20 })
    const words = 'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda omega'
    model.when('wide please', says(words))
    tmux.enter('wide please')
    await tmux.shows(words)
    tmux.run('resize-window', '-x', '30', '-y', '24')
    await tmux.shows(/alpha beta gamma delta\s*\n epsilon[\s\S]*omega[\s\S]*\n─{30}\n ● connected/)
  })

  test("escape codes in the model's text are not obeyed", async () => {
    using tmux = await open()
    const title = tmux.ask('pane_title')
    model.when('be sly', says('A\u001b]2;taken\u0007B\u001b[?1049lC\u009b2JD &#27;[41mE\n\n`\u001b[41mF`'))
    tmux.enter('be sly')
    await tmux.shows(/A.*BCD[\s\S]*F[\s\S]*connected/)
    expect(tmux.ask('pane_title', 'alternate_on')).toBe(`${title} 1`)
    expect(tmux.painted).not.toContain('\u001b[41m')
  })

  test('Ctrl-C clears the line and then leaves, with the screen restored', async () => {
    using tmux = await open()
    expect(tmux.ask(...MODES)).not.toBe(RESTORED)
    tmux.type('half a thought')
    await tmux.shows('half a thought')
    tmux.press('C-c')
    await eventually(() => !tmux.screen.includes('half a thought'))
    tmux.press('C-c')
    await tmux.shows('left with 0')
    expect(tmux.ask(...MODES)).toBe(RESTORED)
  })

  test('a termination signal restores the screen too', async () => {
    using tmux = await open()
    process.kill(Number(execFileSync('pgrep', ['-P', tmux.ask('pane_pid')], { encoding: 'utf8' })), 'SIGTERM')
    await tmux.shows('left with 143')
    expect(tmux.ask(...MODES)).toBe(RESTORED)
  })

  test('an answer that came with no terminal open survives a crash, and is shown once', async () => {
    const held = gate()
    model.when('take your time', says('Here at last.', { after: held.opened }))
    using first = await open()
    first.enter('take your time')
    await model.asked('take your time')
    first.press('C-d')
    await first.shows('left with 0')
    held.open()
    await world.settled()
    await world.restart()
    using second = await open()
    await second.shows('Here at last.')
    await world.dsh.end('SIGKILL')
    await second.shows('reconnecting')
    second.enter('into the void')
    await second.shows(/not running[\s\S]*back in the editor[\s\S]*─\n into the void/)
    await world.boot()
    await second.shows('connected')
    second.press('Enter')
    expect(count(await second.shows('echo: into the void'), 'Here at last.')).toBe(1)
    using third = await open()
    expect(third.screen).not.toContain('Here at last.')
  })
})

test('with no bot running it starts one, which outlives it', async () => {
  await using idle = await openWorld({ on: [], boot: false })
  rmSync(idle.path('profiles'), { recursive: true })
  using tmux = new Tmux(idle)
  tmux.enter(`node ${join(root, 'lib', 'cli.js')}; echo "left with $?"`)
  await tmux.shows('Starting the bot…')
  const { pid } = await eventually(() => idle.admin('status'), 'the bot to start', 60_000)
  onTestFinished(() => void process.kill(pid, 'SIGKILL'))
  await tmux.shows('connected')
  tmux.enter('anybody there')
  await tmux.shows('echo: anybody there')
  tmux.press('C-d')
  expect(await tmux.shows('left with 0')).toContain(`end process ${pid}`)
  expect((await idle.admin('status')).pid).toBe(pid)
})

describe('printing', () => {
  test('what a client sends twice is shown and answered once, even after a restart', async () => {
    const input = { type: 'message', id: 'sent-twice', text: 'only once' }
    const said = async () =>
      (await world.admin('readTerminal', { after: 0 })).entries.filter(({ id }) => id === input.id)
    for (const _ of [1, 2]) await world.admin('writeTerminal', input)
    expect(await said()).toHaveLength(1)
    await world.settled()
    await world.restart()
    await world.admin('writeTerminal', input)
    await world.settled()
    expect([await said(), model.about('only once').length]).toEqual([[], 1])
  })

  test('-p prints the answer alone', async () => {
    model.when('print this', says('Use `a_b`, **not** a_b or 2 * 3.\u001b[2J'))
    expect(await world.cli('-p', 'print this')).toEqual({ code: 0, output: 'Use `a_b`, **not** a_b or 2 * 3.\n' })
  })

  test('a pipe is the message, alone or after -p', async () => {
    const piped = world.command()
    piped.child.stdin.end('from a pipe\n')
    expect([await piped.exited, piped.output]).toEqual([0, 'echo: from a pipe\n'])
    writeFileSync(world.path('user', 'diff.txt'), 'PIPED-WORDS\n')
    const both = world.spawn([join(root, 'lib', 'cli.js'), '-p', 'review'], {
      stdio: [openSync(world.path('user', 'diff.txt'), 'r'), 'pipe', 'pipe'],
    })
    expect([await both.exited, both.output]).toEqual([0, 'echo: review\n\nPIPED-WORDS\n'])
    expect(await world.cli()).toMatchObject({ code: 1, output: expect.stringContaining('nothing to send') })
  })

  test('scripts that run at once each print their own answer, after the turn that was running', async () => {
    const held = gate()
    model.when('typed earlier', says('For the screen.', { after: held.opened }))
    await world.admin('writeTerminal', { type: 'message', id: 'earlier', text: 'typed earlier' })
    const scripts = ['red', 'green'].map((word) => world.command('-p', word))
    await eventually(() => scripts.some(({ output }) => output.includes('Waiting')))
    held.open()
    expect(await Promise.all(scripts.map(({ exited }) => exited))).toEqual([0, 0])
    expect(scripts.map(({ output }) => output.replace(/^Waiting.*\n/, ''))).toEqual(['echo: red\n', 'echo: green\n'])
    expect((await world.admin('readTerminal', {})).entries).toContainEqual(
      expect.objectContaining({ text: 'For the screen.' }),
    )
  })

  test('-p /stop does not wait its turn', async () => {
    model.when('never ending', says(['Once', never()]))
    const script = world.command('-p', 'never ending')
    await model.asked('never ending')
    expect([(await world.cli('-p', '/stop')).code, await script.exited]).toEqual([0, 130])
  })

  test('a command is answered', async () => {
    expect(await world.cli('-p', '/help')).toMatchObject({ code: 0, output: expect.stringContaining('/stop') })
  })

  test('a failure and a question have their own statuses', async () => {
    model.when('no money', fails(402))
    expect((await world.cli('-p', 'no money')).code).toBe(1)
    model.when('wipe it', calls('bash', { command: 'rm -r build', description: 'Wipe' }))
    expect(await world.cli('-p', 'wipe it')).toMatchObject({
      code: 3,
      output: expect.stringMatching(/rm -r build.*1\. Allow\n2\. Deny/s),
    })
  })

  test('a mistyped command is not sent to the model, and a missing file is named', async () => {
    expect(await world.cli('statsu')).toMatchObject({ code: 2, output: expect.stringContaining('status') })
    const missing = await world.cli('-p', 'see this', '--attach', 'nowhere.png')
    expect(missing).toEqual({ code: 1, output: '"nowhere.png" is not a file.\n' })
    expect([...model.about('statsu'), ...model.about('see this')]).toEqual([])
  })
})
