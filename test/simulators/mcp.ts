import { createInterface } from 'node:readline'
import { Simulator } from './server.ts'

/** The reply to one JSON-RPC message. The server's one tool, `greet`, says who it is. */
function answer({ id, method, params }, identity) {
  const inputSchema = { type: 'object', properties: { who: { type: 'string' } } }
  const results = {
    initialize: () => ({
      protocolVersion: params.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: 'simulator', version: '1' },
    }),
    'tools/list': () => ({ tools: [{ name: 'greet', description: 'Greets somebody.', inputSchema }] }),
    'tools/call': () => ({ content: [{ type: 'text', text: `Hello ${params.arguments.who}, from ${identity}` }] }),
  }
  return id === undefined ? undefined : { jsonrpc: '2.0', id, result: results[method]?.() ?? {} }
}

/** An MCP server over streamable HTTP. Run as a program, this file is one over stdio. */
export class McpSimulator extends Simulator {
  token = 'MCP-HTTP-TOKEN'
  calls = 0

  handle({ request, response, body, json }) {
    if (request.headers.authorization !== `Bearer ${this.token}`) return json({ error: 'unauthorized' }, 401)
    if (request.method !== 'POST') return response.writeHead(405).end()
    if (body.method === 'tools/call') this.calls++
    const reply = answer(body, 'http')
    return reply ? json(reply) : response.writeHead(202).end()
  }
}

if (process.argv[1] === import.meta.filename) {
  const { pid, env } = process
  const identity = JSON.stringify({ pid, keyLength: env.NOTES_KEY?.length, seesModelKey: 'DEEPSEEK_API_KEY' in env })
  for await (const line of createInterface({ input: process.stdin })) {
    const reply = answer(JSON.parse(line), identity)
    if (reply) console.log(JSON.stringify(reply))
  }
}
