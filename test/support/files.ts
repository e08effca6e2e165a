import { randomBytes } from 'node:crypto'
import { globSync, readFileSync } from 'node:fs'
import { PhotonImage } from '@cf-wasm/photon/node'

/** Opaque, and different each time. */
function image(width, height) {
  const pixels = new Uint32Array(width * height).fill(randomBytes(4).readUInt32LE() | 0xff000000)
  return new PhotonImage(new Uint8Array(pixels.buffer), width, height)
}

export const png = (width = 40, height = 30) => Buffer.from(image(width, height).get_bytes())
export const webp = (width = 40, height = 30) => Buffer.from(image(width, height).get_bytes_webp())

/** As a phone stores a photo that was taken upright: on its side, with a tag that says so. */
export function sidewaysJpeg(width, height) {
  const exif = 'ffe100224578696600004d4d002a00000008000101120003000000010006000000000000'
  const jpeg = Buffer.from(image(width, height).get_bytes_jpeg(80))
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif, 'hex'), jpeg.subarray(2)])
}

/** Frames of 1,152 samples at 44.1 kHz. */
export function mp3(frames = 77) {
  const frame = () => Buffer.concat([Buffer.from('fffb9000', 'hex'), Buffer.alloc(409), randomBytes(4)])
  return Buffer.concat(Array.from({ length: frames }, frame))
}

export function mp4() {
  const head = '000000186674797069736f6d0000020069736f6d6d703431000004086d646174'
  return Buffer.concat([Buffer.from(head, 'hex'), randomBytes(1024)])
}

export const pdf = () => Buffer.concat([Buffer.from('%PDF-1.7\n'), randomBytes(200_000)])

/** The paths of the files in chats' folders that hold exactly `bytes`. */
export function copiesOf(world, bytes) {
  const paths = globSync(world.path('parley', 'chats', '*', '{received,generated}', '*'))
  return paths.filter((path) => readFileSync(path).equals(bytes))
}
