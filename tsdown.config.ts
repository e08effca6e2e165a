import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { defineConfig, type Rolldown } from 'tsdown'

/** Bundling copies other people's code, so their licences ship with it. */
const licences: Rolldown.Plugin = {
  name: 'licences',
  generateBundle(_options, bundle) {
    const modules = Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))
    const folders = new Set(
      modules.flatMap((id) => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []),
    )
    const texts = [...folders].map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
      const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry))
      return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`
    })
    this.emitFile({ type: 'asset', fileName: 'licences.txt', source: texts.sort().join('\n\n') })
  },
}

export default defineConfig({
  entry: { plugin: 'src/plugin.ts', cli: 'src/cli/main.ts' },
  outDir: 'lib',
  target: 'node22.19',
  fixedExtension: false,
  dts: false,
  logLevel: 'warn',
  deps: { onlyBundle: false },
  // jsonc-parser's `main` is a UMD build whose `require` calls a bundler cannot follow.
  inputOptions: { resolve: { mainFields: ['module', 'main'] } },
  plugins: [licences],
})
