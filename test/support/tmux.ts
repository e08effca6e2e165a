import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { environment, eventually } from './dsh.ts'

/** A shell in a tmux server of its own, with the installed command on its way in. */
export class Tmux {
  #world
  #socket

  constructor(world, { width = 80, height = 30 } = {}) {
    this.#world = world
    this.#socket = world.path(`tmux-${randomUUID().slice(0, 6)}`)
    const size = ['-x', String(width), '-y', String(height)]
    this.run('-f', '/dev/null', 'new-session', '-d', ...size, '-c', world.path('user'), 'PS1="shell> " exec sh')
    this.run('set', '-s', 'escape-time', '0')
  }

  run(...args) {
    const { home, model, env: own } = this.#world
    const env = { ...environment(home, model.url), ...own, LANG: 'C.UTF-8', SHELL: '/bin/sh' }
    return execFileSync('tmux', ['-u', '-S', this.#socket, ...args], { env, encoding: 'utf8' })
  }

  /** Types the installed command. */
  command(args = '') {
    const cli = this.#world.path('profiles', this.#world.profile, 'node_modules', 'dsh-parley', 'lib', 'cli.js')
    this.enter(`node ${cli} ${args}; echo "left with $?"`)
  }

  async start() {
    this.command()
    await this.shows('tokens')
    return this
  }

  get screen() {
    return this.run('capture-pane', '-p')
  }

  get painted() {
    return this.run('capture-pane', '-p', '-e')
  }

  /** tmux's own variables, such as `cursor_x`. */
  ask(...names) {
    return this.run('display', '-p', names.map((name) => `#{${name}}`).join(' ')).trim()
  }

  type(text) {
    this.run('send-keys', '-l', '--', text)
  }

  press(...keys) {
    this.run('send-keys', ...keys)
  }

  enter(text) {
    this.type(text)
    this.press('Enter')
  }

  paste(text) {
    this.run('set-buffer', '--', text)
    this.run('paste-buffer', '-p')
  }

  shows(wanted) {
    return eventually(() => {
      const { screen } = this
      if (typeof wanted === 'string' ? screen.includes(wanted) : wanted.test(screen)) return screen
      throw new Error(`\n${screen}`)
    }, String(wanted))
  }

  [Symbol.dispose]() {
    this.run('kill-server')
  }
}
