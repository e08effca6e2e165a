import { constants } from 'node:os'
import {
  CombinedAutocompleteProvider,
  type Component,
  Container,
  Editor,
  isKeyRelease,
  matchesKey,
  ProcessTerminal,
  Spacer,
  TuiAltScreen,
  truncateToWidth,
  VStack,
} from '@earendil-works/pi-tui'
import type { Frame, Greeting } from '../../admin/local.ts'
import { explain } from '../../core/i18n.ts'
import type { Entry, LocalInput } from '../../core/local.ts'
import { type Client, connect } from '../client.ts'
import { say } from '../output.ts'
import { attached, blocksOf, markdown, remark } from './blocks.ts'
import { Choices } from './choices.ts'
import { follow } from './follow.ts'
import { History } from './history.ts'
import { inert } from './inert.ts'
import { fileAt, message, tap } from './input.ts'
import { strings } from './strings.ts'
import { accent, dim, editorTheme, good, warning } from './theme.ts'
import { dropTornReports } from './torn.ts'

const LIGHTS = { ready: good, working: accent, asking: warning, offline: warning }
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 })

/** The conversation above, and the editor and a status line below. */
class Screen {
  readonly #client: Client
  readonly #tui = new TuiAltScreen(new ProcessTerminal())
  readonly #live = new Container()
  /** One block for every view of an answer, so that only what has changed in it is laid out again. */
  readonly #preview = markdown('')
  readonly #attachments = new Container()
  readonly #editor = new Editor(this.#tui, editorTheme, { paddingX: 1 })
  readonly #choices: Choices = new Choices((chosen, several) => {
    const values = chosen.map(({ value }) => value).join(', ')
    if (several) return this.#send(message(values))
    this.#history.add(remark(`❯ ${chosen[0]?.label}`))
    this.#send(tap(values))
  })
  readonly #history = new History(this.#tui, [this.#live, this.#choices])
  #files: readonly string[] = []
  #frame: Frame | undefined
  #last: Entry | undefined
  #online = true

  constructor(client: Client, { commands, history }: Greeting, files: readonly string[]) {
    this.#client = client
    const own = [
      { name: 'attach', summary: strings.attach },
      { name: 'quit', summary: strings.quit },
    ]
    const menu = [...commands, ...own].map(({ name, summary }) => ({ name, description: say(summary) }))
    this.#editor.setAutocompleteProvider(new CombinedAutocompleteProvider(menu, process.cwd()))
    for (const text of history) this.#editor.addToHistory(inert(text))
    this.#editor.onSubmit = (text) => this.#submit(text)
    this.#history.add(remark(say(strings.welcome)))
    this.#attach(files)

    const status: Component = { render: (width) => [truncateToWidth(this.#status(), width)], invalidate() {} }
    this.#tui.setLayoutRoot(
      new VStack([
        { component: this.#history, basis: 0, grow: 1, minSize: 1 },
        { component: new VStack([this.#attachments, this.#editor, status]), basis: 'auto', shrink: 1, minSize: 1 },
      ]),
    )
    this.#tui.setFocus(this.#editor)
    this.#tui.addInputListener(dropTornReports())
    this.#tui.addInputListener((key) => (!isKeyRelease(key) && this.#takes(key) ? { consume: true } : undefined))
  }

  run(): Promise<unknown> {
    // pi-tui restores the screen on exit, which a signal's default action would skip.
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const)
      process.on(signal, () => this.#leave(128 + constants.signals[signal]))
    this.#tui.start()
    return follow(this.#client, {
      onFrame: (frame) => void this.#draw(frame),
      onOffline: () => {
        this.#online = false
        this.#tui.requestRender()
      },
    }).finally(() => this.#tui.stop())
  }

  #leave(code: number): never {
    this.#tui.setLayoutRoot(this.#history.whole())
    this.#tui.stop()
    process.exit(code)
  }

  #status(): string {
    const { model = '', tokens = 0, busy, question } = this.#frame ?? {}
    const state = this.#online ? (question ? 'asking' : busy ? 'working' : 'ready') : 'offline'
    const facts = [say(strings.state[state]), inert(model), say(strings.tokens(compact.format(tokens)))]
    return ` ${LIGHTS[state]('●')} ${dim(facts.filter(Boolean).join(' · '))}`
  }

  #draw(frame: Frame): void {
    const { question, entries } = frame
    if (this.#frame?.question && !question) this.#choices.offer()
    for (const entry of entries) {
      for (const block of blocksOf(entry, this.#last)) this.#history.add(block)
      if (!question) this.#choices.offer(entry.type === 'reply' ? entry.buttons : [])
      this.#last = entry
    }
    // A reply may be the same question again, after an answer that it did not take.
    if (question && (question.id !== this.#frame?.question?.id || entries.some(({ type }) => type === 'reply')))
      this.#choices.ask(question)
    if (frame.preview !== this.#frame?.preview) {
      this.#live.clear()
      this.#preview.setText(inert(frame.preview))
      if (frame.preview) for (const part of [new Spacer(1), this.#preview]) this.#live.addChild(part)
    }
    this.#frame = frame
    this.#online = true
    this.#tui.requestRender()
  }

  #takes(key: string): boolean {
    const isEmpty = this.#editor.getText() === ''
    const isWorking = this.#frame?.busy && !this.#editor.isShowingAutocomplete()
    if (isEmpty && (matchesKey(key, 'ctrl+c') || matchesKey(key, 'ctrl+d'))) this.#leave(0)
    if (matchesKey(key, 'ctrl+c')) this.#editor.setText('')
    else if (isWorking && matchesKey(key, 'escape')) this.#send(tap('/stop'))
    else if (isEmpty && this.#choices.takes(key)) this.#history.scrollToEnd()
    else return false
    this.#tui.requestRender()
    return true
  }

  #attach(files: readonly string[]): void {
    this.#files = files
    this.#attachments.clear()
    for (const path of files) this.#attachments.addChild(attached(path))
  }

  #submit(text: string): void {
    const files = this.#files
    const [, command, rest = ''] = /^\/(attach|quit|exit)(?:\s+(.*))?$/s.exec(text) ?? []
    const giveBack = (): void => {
      this.#editor.setText([text, this.#editor.getText()].filter(Boolean).join('\n'))
      this.#attach([...new Set([...files, ...this.#files])])
    }
    if (!text && files.length === 0) return
    this.#editor.addToHistory(text)
    this.#history.scrollToEnd()
    try {
      if (command === 'attach') return this.#attach([...files, fileAt(rest.trim())])
      if (command) this.#leave(0)
      // A command leaves the attachments for the next message.
      const sent = text.startsWith('/') ? [] : files
      this.#send(message(text, sent), giveBack)
      if (sent.length > 0) this.#attach([])
    } catch (error) {
      this.#history.add(remark(say(explain(error))))
      giveBack()
    }
  }

  #send(input: LocalInput, giveBack?: () => void): void {
    this.#client('writeTerminal', input).catch((error: unknown) => {
      this.#history.add(remark(say(explain(error))))
      if (giveBack) this.#history.add(remark(say(strings.givenBack)))
      giveBack?.()
      this.#tui.requestRender()
    })
  }
}

export async function openScreen(files: readonly string[]): Promise<void> {
  const client = await connect()
  await new Screen(client, await client('greetTerminal'), files).run()
}
