import { lstatSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { type Command, parse, type Redirect, type Word } from 'unbash'
import { expand, isWithin } from '../../core/paths.ts'

export type Risk = 'deletes' | 'overwrites' | 'unsure'

export interface Shell {
  readonly cwd: string
  /** For a sealed shell, which sees nothing but `cwd`: where that folder really is. */
  readonly sealedIn?: string
}

/** An argument, or nothing if its value is only known when the command runs. */
type Arg = string | undefined

/** Words are read more than once, so a short command could take any time. Past this it is not read well enough. */
const MAX_STEPS = 1000

const DELETERS = /^(rm|rmdir|unlink|shred|srm|trash|trash-put|rimraf|wipefs|mkfs(\..+)?)$/
const SHELLS = /^(ba|z|da|k|fi)?sh$/
const WRAPPERS =
  /^(sudo|doas|env|xargs|parallel|nohup|nice|ionice|timeout|time|command|builtin|exec|busybox|watch|stdbuf|setsid|flock|npx|uv|uvx|poetry)$/
const INTERPRETERS = /^(python[\d.]*|node|deno|bun|perl|ruby|php|g?awk)$/
const COPIERS = /^(cp|mv|install|ln|rsync)$/
const DESTRUCTIVE_CODE =
  /unlink|rmtree|rmdir|remove|\brm(Sync)?\b|truncate|rename|replace\(.{0,200}path|write_?(File|text|bytes)|open\([^)]{0,200}['"][wx>]|system\s*\(|\bexec|subprocess|child_process|spawn|popen/i
const DESTRUCTIVE_GIT =
  /^(clean(?!.* (-n|--dry-run))|rm(?!.* --cached)|restore(?!.* --staged)|restore.* (--worktree|-\w*W)|reset.* --hard|(checkout|switch).* (--|\.|-f|--force|--discard-changes)( |$)|stash( -\S+)* (drop|clear)|branch.* (-D|-f|--force)|push.* (-\w{0,3}[fd]\w{0,3}|--force\S*|--delete|--mirror|[+:]\S+)( |$)|worktree remove)/
/** Tools whose subcommands delete things that are not files. */
const MANAGERS = /^(docker|podman|kubectl|helm|terraform|aws|gcloud|gh)$/
/** Short options may be joined, as in `curl -sLo FILE`. */
const OUTPUT_FLAGS = new Map([
  ['curl', /^(-[a-zA-Z]*o|--output)$/],
  ['wget', /^(-[a-z]*O|--output-document)$/],
  ['sort', /^(-[a-z]*o|--output)$/],
])
const GIT_SETTINGS = /^(-[Cc]|--git-dir|--work-tree)$/

function isLiteral(node: unknown): boolean {
  const { type, parts = [] } = node as { type: string; parts?: unknown[] }
  return ['Word', 'Literal', 'SingleQuoted', 'DoubleQuoted', 'AnsiCQuoted'].includes(type) && parts.every(isLiteral)
}

const literalOf = (word: Word | undefined): Arg => (word && isLiteral(word) ? word.value : undefined)
const isFlag = (arg: Arg): boolean => arg?.startsWith('-') ?? false
const hasFlag = (args: readonly Arg[], pattern: RegExp): boolean =>
  args.some((arg) => isFlag(arg) && pattern.test(arg ?? ''))

function first<T>(items: readonly T[], test: (item: T, index: number) => Risk | undefined): Risk | undefined {
  const risks = items.map(test)
  return risks.find((risk) => risk && risk !== 'unsure') ?? risks.find(Boolean)
}

/**
 * Reads a command for what it would delete or overwrite. It catches accidents. It cannot prove a command harmless:
 * a script or a build may do anything, and only the sandbox bounds that.
 */
class Reading {
  readonly #shell: Shell
  /** Every folder that the command may be in by now. Nothing stands for one that is not known. */
  readonly #folders: Arg[]
  #depth = 0
  #steps = 0

  constructor(shell: Shell) {
    this.#folders = [shell.cwd]
    this.#shell = shell
  }

  #step(): void {
    if (++this.#steps > MAX_STEPS) throw new Error('too tangled')
  }

  /** Where a path is on this machine. Nothing is looked up that a sealed shell cannot see. */
  #locate(path: string, from: string): string | undefined {
    const { cwd, sealedIn } = this.#shell
    this.#step()
    if (!sealedIn) return expand(path, expand(from, '/'))
    const place = resolve(from.replace(/^~/, cwd), path.replace(/^~/, cwd))
    return isWithin(cwd, place) ? join(sealedIn, place.slice(cwd.length)) : undefined
  }

  script(source: Arg): Risk | undefined {
    if (source === undefined || ++this.#depth > 20) return 'unsure'
    // Parts of the tree are lazy, and only its JSON form shows them all.
    return this.#node(JSON.parse(JSON.stringify(parse(source))))
  }

  #node(node: unknown): Risk | undefined {
    if (typeof node !== 'object' || node === null) return undefined
    const { type, errors } = node as { type?: string; errors?: unknown[] }
    if (errors?.length) return 'unsure'
    const own =
      type === 'Command'
        ? this.#simple(node as Command)
        : type === 'Redirect'
          ? this.#redirect(node as Redirect)
          : undefined
    return first([own, ...Object.values(node).map((child) => this.#node(child))], (risk) => risk)
  }

  #redirect({ operator, target }: Redirect): Risk | undefined {
    const isFile = ['>', '>|', '&>'].includes(operator) || (operator === '>&' && !/^(\d+|-)$/.test(target?.value ?? ''))
    return isFile ? this.#writes(literalOf(target)) : undefined
  }

  #simple({ name, suffix }: Command): Risk | undefined {
    if (!name) return undefined
    const args = suffix.flatMap((part) =>
      part.type === 'Word' ? [literalOf(part)] : part.type === 'Assignment' ? [part.text] : [],
    )
    const source = suffix
      .map((part) =>
        part.type === 'HereDoc'
          ? part.body.text
          : part.type === 'HereString'
            ? part.target?.value
            : 'text' in part
              ? part.text
              : '',
      )
      .join(' ')
    return this.#command([name.text === '[' ? 'test' : literalOf(name), ...args], source)
  }

  #entries(path: Arg): ({ isDirectory: boolean; place: string } | undefined | 'unsure')[] {
    if (path === undefined) return ['unsure']
    return this.#folders.map((folder) => {
      if (folder === undefined && !/^[/~]/.test(path)) return 'unsure'
      const place = this.#locate(path, folder ?? '/')
      const entry = place && lstatSync(place, { throwIfNoEntry: false })
      return place && entry && (entry.size > 0 || entry.isDirectory())
        ? { isDirectory: entry.isDirectory(), place }
        : undefined
    })
  }

  #writes(path: Arg): Risk | undefined {
    if (path && /^\/dev\/(null|stdout|stderr|tty|fd\/\d+)$/.test(path)) return undefined
    return first(this.#entries(path), (entry) => (entry === 'unsure' ? entry : entry && 'overwrites'))
  }

  #copies(args: readonly Arg[]): Risk | undefined {
    if (hasFlag(args, /^--(delete|remove-source)/)) return 'deletes'
    if (hasFlag(args, /^(-[a-zA-Z]*t|--target-directory)/)) return 'unsure'
    const sources = args.filter((arg) => !isFlag(arg))
    return first(this.#entries(sources.pop()), (entry) => {
      if (entry === 'unsure' || !entry) return entry
      if (!entry.isDirectory) return 'overwrites'
      return first(sources, (source) => {
        if (source === undefined || /\/\.?$/.test(source)) return 'unsure'
        this.#step()
        return lstatSync(join(entry.place, basename(source)), { throwIfNoEntry: false }) && 'overwrites'
      })
    })
  }

  #git(args: readonly Arg[]): Risk | undefined {
    const start = args.findIndex((arg, index) => !isFlag(arg) && !GIT_SETTINGS.test(args[index - 1] ?? ''))
    const [verb, ...rest] = start < 0 ? ['help'] : args.slice(start)
    if (verb === undefined) return 'unsure'
    if (DESTRUCTIVE_GIT.test([verb, ...rest].join(' '))) return 'deletes'
    // `git checkout NAME` discards changes if NAME is a file rather than a branch.
    return verb === 'checkout' && !hasFlag(rest, /^-[bB]$/)
      ? first(
          rest.filter((arg) => !isFlag(arg)),
          (arg) => this.#writes(arg),
        )
      : undefined
  }

  #command([path, ...args]: readonly Arg[], source: string): Risk | undefined {
    if (path === undefined) return 'unsure'
    this.#step()
    const name = basename(path)
    const operands = args.filter((arg) => !isFlag(arg))
    if (DELETERS.test(name)) return 'deletes'
    if (COPIERS.test(name)) return this.#copies(args)
    if (MANAGERS.test(name))
      return operands.some((arg) => /^(rmi?|rb|prune|delete|destroy|uninstall)$/.test(arg ?? ''))
        ? 'deletes'
        : undefined
    if (INTERPRETERS.test(name))
      return DESTRUCTIVE_CODE.test(source) && !/^\S+\.\w{1,3}$/.test(args[0] ?? '') ? 'unsure' : undefined
    if (SHELLS.test(name)) {
      const inline = args.findIndex((arg) => /^-[a-z]*c/.test(arg ?? ''))
      if (inline >= 0) return this.script(args[inline + 1])
      return operands[0] === undefined && !hasFlag(args, /^--version$/) ? 'unsure' : undefined
    }
    if (WRAPPERS.test(name)) {
      if (name === 'command' && hasFlag(args, /^-[vV]$/)) return undefined
      // Each wrapper has options of its own, so any word that may begin the command is tried as one.
      const fed: Arg[] = /^(xargs|parallel)$/.test(name) ? [undefined] : []
      const words = [...args.keys()].filter((index) => !/^(-|\d|\w+=)/.test(args[index] ?? ''))
      return first(words.slice(0, 3), (index) => {
        const arg = args[index]
        if (arg === undefined) return index === words[0] ? 'unsure' : undefined
        return /\s/.test(arg)
          ? name === 'watch' || name === 'parallel' || args[index - 1] === '-S'
            ? this.script(arg)
            : undefined
          : this.#command([...args.slice(index), ...fed], source)
      })
    }
    switch (name) {
      case 'cd':
      case 'pushd':
        this.#folders.push(
          ...this.#folders
            .slice(-4)
            .map((folder) =>
              folder && operands[0] ? (/^[/~]/.test(operands[0]) ? operands[0] : join(folder, operands[0])) : undefined,
            ),
        )
        return undefined
      case 'eval':
        return this.script(args.includes(undefined) ? undefined : args.join(' '))
      case 'trap':
      case 'alias':
        return operands.length > 0 ? this.script(operands[0]?.replace(/^\w+=/, '')) : undefined
      case 'git':
        return this.#git(args)
      case 'find':
        if (args.includes('-delete')) return 'deletes'
        return first(args, (arg, index) =>
          /^-(exec|ok)(dir)?$/.test(arg ?? '')
            ? this.#command(
                args.slice(index + 1).map((word) => (word?.includes('{}') ? undefined : word)),
                source,
              )
            : undefined,
        )
      case 'tee':
        return hasFlag(args, /^(-a|--append)$/) ? undefined : first(operands, (file) => this.#writes(file))
      case 'truncate':
        return 'overwrites'
      case 'dd':
        return first(args, (arg) =>
          arg === undefined
            ? 'unsure'
            : arg.startsWith('of=')
              ? arg.startsWith('of=/dev/') && arg !== 'of=/dev/null'
                ? 'overwrites'
                : this.#writes(arg.slice(3))
              : undefined,
        )
      case 'tar':
        return /^-?[a-zA-Z]*x|^--extract/.test(args[0] ?? 'x') || args.includes('-x') ? 'unsure' : undefined
      case 'unzip':
        return hasFlag(args, /^-[a-z]*o/) ? 'unsure' : undefined
      default:
        return first(args, (arg, index) =>
          OUTPUT_FLAGS.get(name)?.test(arg ?? '') ? this.#writes(args[index + 1]) : undefined,
        )
    }
  }
}

export function riskOf(command: string, shell: Shell): Risk | undefined {
  try {
    return new Reading(shell).script(command)
  } catch {
    return 'unsure'
  }
}
