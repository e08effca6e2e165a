import { globSync, readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { defineConfig, type Rolldown } from 'tsdown'
import manifest from './package.json' with { type: 'json' }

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

const own = (path: string): string => JSON.stringify(join(import.meta.dirname, 'src', path))

/** Edits to libraries that have no option for what we need. A text that is no longer there fails the build. */
const edits: readonly (readonly [file: RegExp, from: string, to: string])[] = [
  // Merely loading undici would replace the dispatcher that dsh's own `fetch` uses, and its proxy with it.
  [/undici.lib.global\.js$/, "Symbol.for('undici.globalDispatcher.", "Symbol.for('dsh-parley.dispatcher."],
  // Each account may have its own proxy.
  [
    /bot-sdk.dist.http-fetch\.js$/,
    'import { Buffer }',
    `import { fetch } from ${own('channels/line/fetch.ts')};import { Buffer }`,
  ],
  [/discordjs.ws.dist.index\.mjs$/, 'from "ws"', `from ${own('channels/discord/socket.ts')}`],
  // A native module, for a compression that we do not ask for.
  [/discordjs.ws.dist.index\.mjs$/, 'import("zlib-sync")', 'Promise.reject()'],
  // We make its requests, so its own copy of undici would be loaded for nothing.
  [/discordjs.rest.dist.index\.mjs$/, 'import { FormData as FormData2 } from "undici"', 'const FormData2 = FormData'],
  [/discordjs.rest.dist.index\.mjs$/, 'import { request, Headers } from "undici"', 'let request'],
  // Decoding its WebAssembly a character at a time would cost each picture 90 ms.
  [
    /photon_rs_bg\.wasm\.inline\.js$/,
    'Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))',
    'new Uint8Array(Buffer.from(base64, "base64"))',
  ],
  // Only its reader needs this, which brings in a package that has no licence.
  [/exceljs.lib.stream.xlsx.workbook-reader\.js$/, "require('unzipper')", 'undefined'],
]

const libraryEdits: Rolldown.Plugin = {
  name: 'library-edits',
  transform(code, id) {
    let edited: string | undefined
    for (const [, from, to] of edits.filter(([file]) => file.test(id))) {
      if (!code.includes(from)) this.error(`${id} no longer contains ${from}`)
      edited = (edited ?? code).replaceAll(from, to)
    }
    return edited
  },
}

const plugin = defineConfig({
  entry: {
    plugin: 'src/plugin.ts',
    cli: 'src/cli/bin.ts',
    ...Object.fromEntries(globSync('src/**/*.worker.ts').map((file) => [basename(file, '.ts'), file])),
  },
  outDir: 'lib',
  // dsh's desktop app runs plugins in a Node of its own.
  target: 'node24',
  fixedExtension: false,
  dts: false,
  logLevel: 'warn',
  deps: { onlyBundle: false },
  // jsonc-parser's `main` is a UMD build whose `require` calls a bundler cannot follow.
  inputOptions: { resolve: { mainFields: ['module', 'main'] } },
  copy: [
    // PDF.js loads these by name, for CJK fonts that a PDF does not embed.
    { from: fileURLToPath(new URL('cmaps', import.meta.resolve('pdfjs-dist/package.json'))), to: 'lib' },
    // silk-wasm looks for it beside its own code.
    'node_modules/silk-wasm/lib/silk.wasm',
  ],
  // V8 keeps each module's text, at two bytes a character if any is not Latin-1. Names stay, for stack traces.
  minify: { compress: false, mangle: false, codegen: { removeWhitespace: true, asciiOnly: true } },
  plugins: [libraryEdits, licences],
})

/** dsh loads the panel as one classic script, and lends it React. Its one library is in the plugin's licences too. */
const panel = defineConfig({
  entry: { client: 'src/panel/client.tsx' },
  outDir: 'lib',
  format: 'cjs',
  platform: 'neutral',
  target: 'es2022',
  tsconfig: 'src/panel/tsconfig.json',
  outExtensions: () => ({ js: '.js' }),
  dts: false,
  minify: true,
  logLevel: 'warn',
  checks: { legacyCjs: false },
  deps: { onlyBundle: ['uqr'], neverBundle: ['react', 'react/jsx-runtime'] },
  define: { STYLES: JSON.stringify(readFileSync('src/panel/panel.css', 'utf8').replace(/\s+/g, ' ')) },
  outputOptions: {
    postBanner: `window.__ModuleLoader__.load({id:${JSON.stringify(manifest.name)},factory:(require)=>{const exports={};`,
    postFooter: 'return exports}})',
  },
})

export default [plugin, panel]
