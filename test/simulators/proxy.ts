import { once } from 'node:events'
import { connect, createServer } from 'node:net'

/** An HTTP CONNECT and SOCKS5 proxy on one port. It forwards only to the loopback port that it was made for. */
export class ProxySimulator {
  /** The local ports of its connections to the target, by which the target can tell who called. */
  ports = new Set()
  credentials = []
  #sockets = new Set()

  constructor(targetPort) {
    this.server = createServer((client) => {
      this.#sockets.add(client.on('error', () => {}))
      this.#serve(client, targetPort).catch(() => client.destroy())
    })
  }

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening')
    this.port = this.server.address().port
    return this
  }

  async #serve(client, targetPort) {
    const read = async () => (await once(client, 'data'))[0]
    const hello = await read()
    let port
    let accepted
    if (hello[0] === 5) {
      client.write(Buffer.from([5, 2]))
      const login = await read()
      this.credentials.push(`${login.subarray(2, 2 + login[1])}:${login.subarray(3 + login[1])}`)
      client.write(Buffer.from([1, 0]))
      const request = await read()
      port = request.readUInt16BE(request.length - 2)
      accepted = Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0])
    } else {
      port = Number(/^CONNECT \S+:(\d+)/.exec(hello)?.[1])
      this.credentials.push(atob(/proxy-authorization: Basic (\S+)/i.exec(hello)?.[1] ?? ''))
      accepted = 'HTTP/1.1 200 OK\r\n\r\n'
    }
    if (port !== targetPort) throw new Error('not the target')
    const target = connect(port, '127.0.0.1').on('error', () => client.destroy())
    this.#sockets.add(target)
    await once(target, 'connect')
    this.ports.add(target.localPort)
    client.write(accepted)
    client.pipe(target).pipe(client)
  }

  [Symbol.dispose]() {
    this.server.close()
    for (const socket of this.#sockets) socket.destroy()
  }
}
