// Compares the phones with what was said. The database says only which messages shared a turn and which sends are in doubt.
import { existsSync, readFileSync } from 'node:fs'
import { isOutOfRoom } from '../../src/core/room.ts'
import { strings as turnStrings } from '../../src/core/turns/strings.ts'

const NOTICES = [...Object.values(turnStrings.failures), turnStrings.cutOff, turnStrings.empty].map(({ en }) => en)
const RUN_ON = /.\d{4}-\d\d-\d\dT[\d:.]+Z (info|warn|error) /
const ROWS = `SELECT messages.*, chats.remote_id AS chat, thread, platform,
    EXISTS (SELECT 1 FROM outbox WHERE message_id = messages.id AND outbox.state = 'uncertain') AS uncertain
  FROM messages JOIN chats ON chats.id = chat_id JOIN accounts ON accounts.id = account_id ORDER BY messages.id`

/** `msg` is for the bot, and `talk` is not. */
export const namesIn = (text, kind = 'msg') => [...new Set(text.match(new RegExp(`\\b(?:${kind})\\d+x\\d+\\b`, 'g')))]

/** Yields every broken promise, in words. */
export function* judge(run) {
  const { world, chats } = run
  const effects = world.path('user', 'effects.txt')
  // A full disk can cut a line short, here and in the log, and the next then runs on from it.
  const done = (existsSync(effects) && readFileSync(effects, 'utf8').match(/msg\d+x\d+(?=\.)/g)) || []
  run.count('tool effects', done.length)
  for (const [index, name] of done.entries()) if (done.indexOf(name) < index) yield `the tool ran twice for ${name}`
  const rows = run.query(ROWS)
  for (const chat of chats) {
    const { channel, id, thread, role, index } = chat
    const own = rows.filter((row) => row.platform === channel && row.chat === id && row.thread === thread)
    for (const problem of [...judgeIntake(run, chat, own), ...judgeEndings(run, chat, own, new Set(done))])
      yield `${channel} ${role} ${index}: ${problem}`
  }
  if (rows.length !== run.counts['messages accepted']) yield `${rows.length} messages are stored`
  // A process cannot know of a Retry-After that was given to the one before it, or to a call still on its way.
  const violations = world.simulators.flatMap((simulator) => simulator.violations.splice(0))
  yield* violations.filter((violation) => !violation.endsWith('waits for Retry-After'))
  yield* (world.logs().match(/^.*Z error .*$/gm) ?? []).filter((line) => !isOutOfRoom(line) && !RUN_ON.test(line))
}

function* judgeIntake(run, { said, role }, rows) {
  const taken = rows.flatMap(({ text }) => namesIn(text, 'msg|talk'))
  run.count('messages sent', said.length)
  run.count('messages accepted', taken.length)
  if (role === 'group') run.count('messages in groups', taken.length)
  for (const name of said) {
    const times = taken.filter((other) => other === name).length
    if (times !== 1) yield `${name} was accepted ${times} times`
  }
  for (const [index, name] of taken.entries())
    if (said.indexOf(name) < said.indexOf(taken[index - 1])) yield `${name} was accepted after ${taken[index - 1]}`
  for (const { text, state } of rows.filter(({ text }) => namesIn(text).length === 0)) {
    run.count('messages in groups that were not for the bot')
    if (state !== 'ignored') yield `"${text}" ended as ${state}`
  }
}

function* judgeEndings(run, { channel, phone, texts }, rows, done) {
  const shown = []
  const told = []
  for (const text of texts) {
    const [, number, name] = /^answer (\d+) to (\w+)$/m.exec(text) ?? []
    if (name) shown.push({ name, ...run.answers[number] })
    else if (NOTICES.some((notice) => text.includes(notice))) shown.push({ name: 'notice' })
    else if (text.includes('The connection broke')) told.push(...namesIn(text))
    else if (!text.includes('Still working')) yield `it was sent "${text}"`
  }
  run.count('unknowable sends that the chat was told of', told.length)

  const addressed = rows.filter(({ text }) => namesIn(text).length > 0)
  const turns = [...Map.groupBy(addressed, ({ id, answered_with }) => answered_with ?? id).values()].map((turn) => {
    const names = turn.flatMap(({ text }) => namesIn(text))
    const { state, reason, uncertain } = turn.at(-1)
    return { names, state, reason, uncertain, ending: state === 'answered' ? names.at(-1) : 'notice' }
  })
  for (const { names, state, reason, uncertain, ending } of turns) {
    run.count(state === 'answered' ? 'answers' : `notices: ${reason}`)
    run.count('messages that shared a later one’s ending', names.length - 1)
    if (!['answered', 'failed'].includes(state)) yield `${names} ended as ${state}`
    if (reason === 'cut-off' && !names.some((name) => run.ordered.has(name))) yield `${names} could have gone on`
    if (uncertain) run.count(`unknowable sends: ${channel}`)
    if (uncertain && phone.platform.unknowable.length === 0) yield `the fate of ${names} could have been known`
    const answer = state === 'answered' && shown.find(({ name }) => name === ending)
    if (state === 'answered' && !answer && !told.includes(ending)) {
      run.count('unknowable sends that never arrived, and nor did the notice')
      if (!run.query(`SELECT 1 FROM outbox WHERE text LIKE '%broke%${ending}.%' AND state = 'uncertain'`).length)
        yield `nothing was said of the lost answer to ${names}`
    }
    if (!answer) continue
    if (!names.every((name) => answer.heard.includes(name))) yield `the model did not see all of ${names}`
    if (!answer.jobs.every((name) => done.has(name))) yield `the tool did not run for ${answer.jobs}`
  }
  const expected = turns.map(({ ending, uncertain }) => (uncertain ? `(${ending} )?` : `${ending} `)).join('')
  const actual = shown.map(({ name }) => `${name} `).join('')
  if (!new RegExp(`^${expected}$`).test(actual)) yield `it should show ${expected}\nand shows ${actual}`
  run.count('unknowable sends that never arrived', Math.max(0, turns.length - shown.length))
}
