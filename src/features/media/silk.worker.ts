import { readFile, writeFile } from 'node:fs/promises'
import { decode, encode } from 'silk-wasm'
import { serveWorker } from '../../core/worker.ts'

const RATE = 24_000

/** For 16-bit mono. */
function wavHeader(bytes: number): Buffer {
  const header = Buffer.alloc(44)
  header.write('RIFF....WAVEfmt ')
  header.write('data', 36)
  const fields = { 4: 36 + bytes, 16: 16, 20: 0x0001_0001, 24: RATE, 28: RATE * 2, 32: 0x0010_0002, 40: bytes }
  for (const [at, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(at))
  return header
}

/** Turns a SILK file into a WAV file, in place. Without one, it only tries the codec. */
serveWorker(async (path: string | undefined) => {
  if (path === undefined) return void (await decode((await encode(new Uint8Array(RATE), RATE)).data, RATE))
  const { data } = await decode(await readFile(path), RATE)
  if (data.length === 0) throw new Error('no sound')
  await writeFile(path, [wavHeader(data.length), data])
})
