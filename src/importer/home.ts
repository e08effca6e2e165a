import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual, parseEnv } from 'node:util'
import * as z from 'zod'
import { isRecord } from '../core/config/validate.ts'
import { expand } from '../core/paths.ts'
import { Files, loose, namesIn, record } from './files.ts'
import type { Found } from './found.ts'

export type Row = Record<string, unknown>

export interface Reader {
  readonly plugin: string
  /** The id of its row in a profile. */
  readonly row: string
  /** The names that it is installed under, without any scope. */
  readonly packages: readonly string[]
  /** Nothing if the plugin has left no trace. `row` is missing where no profile configures it. */
  read(home: Home, row: Row | undefined, context: { now: number; agentHome: string | undefined }): Found[]
}

const manifest = z.object({
  dsh: z.object({ profile: z.object({ bundles: z.array(z.string()).optional() }).optional() }).optional(),
})

function rowsIn(patch: unknown): Row[] {
  if (Array.isArray(patch)) return patch.flatMap(rowsIn)
  if (!isRecord(patch)) return []
  // dsh-chatnode-wechat's README shows this form.
  const mapped = Object.entries(isRecord(patch.plugins) ? patch.plugins : {}).map(([id, config]) => ({ id, config }))
  return [patch, ...rowsIn(patch.insert), ...mapped]
}

/** A dsh home, as an old plugin saw it. */
export class Home extends Files {
  readonly root: string

  constructor(root: string) {
    super()
    this.root = root
  }

  path(...parts: string[]): string {
    return join(this.root, ...parts)
  }

  /** Where a row's key points, or else the default. */
  place(override: unknown, fallback: string): string {
    return expand(loose.parse(override) ?? fallback, this.root)
  }

  credential(name: string): string | undefined {
    const stored = this.yaml(this.path('.credentials.yaml'), record) ?? {}
    const refs = isRecord(stored.refs) ? stored.refs : stored
    return loose.parse(refs[name]) ?? loose.parse(parseEnv(this.text(this.path('.env')) ?? '')[name])
  }

  /** The plugin's rows in a profile and then in the home's own patch, which is the order that dsh applies them in. */
  #rows({ row, packages }: Reader, profile: string): Row[] {
    return [this.path('profiles', profile, 'cordis.patch.yml'), this.path('cordis.patch.yml')]
      .flatMap((path) => rowsIn(this.yaml(path, z.unknown())))
      .filter(({ id, name }) => id === row || isOneOf(packages, name))
  }

  /** Each different config that some profile gives the plugin. */
  configsOf(reader: Reader): Row[] {
    const profiles = namesIn(this.path('profiles'))
    return (profiles.length > 0 ? profiles : [''])
      .map((profile) => this.#rows(reader, profile).findLast(({ config }) => isRecord(config))?.config)
      .filter(isRecord)
      .filter((config, index, all) => all.findIndex((other) => isDeepStrictEqual(other, config)) === index)
  }

  /** The profiles that still load the plugin when they start. */
  profilesWith(reader: Reader): { profile: string; name: string }[] {
    return namesIn(this.path('profiles')).flatMap((profile) => {
      const folder = this.path('profiles', profile)
      const rows = this.#rows(reader, profile)
      const bundles = this.json(join(folder, 'package.json'), manifest)?.dsh?.profile?.bundles ?? []
      const inserted = rows
        .map(({ name }) => String(name))
        .filter((name) => existsSync(join(folder, 'node_modules', name)))
      const name = [...bundles, ...inserted].find((each) => isOneOf(reader.packages, each))
      const isOff = rows.findLast(({ disabled }) => disabled !== undefined)?.disabled === true
      return name && !isOff ? { profile, name } : []
    })
  }
}

function isOneOf(packages: readonly string[], name: unknown): boolean {
  return typeof name === 'string' && packages.includes(name.replace(/^@[^/]+\//, ''))
}
