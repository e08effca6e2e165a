#!/usr/bin/env node
// The `dsh-parley` command. The bundle needs a newer Node than the one that npx may have started.
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { findNode, handOver, putOnPath } from './node.mjs'

const cli = new URL('../lib/cli.js', import.meta.url)
const node = findNode(join(homedir(), '.local', 'share', 'dsh-parley', 'node'))
if (node === process.execPath) await import(cli.href)
else {
  putOnPath(dirname(node))
  handOver(node, [fileURLToPath(cli), ...process.argv.slice(2)])
}
