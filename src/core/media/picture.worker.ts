import { readFile } from 'node:fs/promises'
import { PhotonImage, resize, SamplingFilter } from '@cf-wasm/photon/node'
import { imageSize } from 'image-size'
import { serveWorker } from '../worker.ts'
import type { Bounds, Fitted, Job } from './pictures.ts'

/** A small file can declare a picture that would fill the memory. */
const MAX_PIXELS = 64e6
const QUALITY = 85
const POSTER_SIDE = 480

const pixelsOf = (image: PhotonImage): Uint32Array => new Uint32Array(image.get_raw_pixels().buffer)

function draw(width: number, height: number, pixelAt: (x: number, y: number) => number): PhotonImage {
  const pixels = new Uint32Array(width * height).map((_, at) => pixelAt(at % width, Math.floor(at / width)))
  return new PhotonImage(new Uint8Array(pixels.buffer), width, height)
}

/** Encoding drops the Exif tag that says which way up a photo is, so the pixels are turned instead. */
function upright(image: PhotonImage, orientation: number): PhotonImage {
  if (orientation < 2) return image
  const [width, height, pixels] = [image.get_width(), image.get_height(), pixelsOf(image)]
  const [flipsX, flipsY] = [[2, 3, 7, 8].includes(orientation), [3, 4, 6, 7].includes(orientation)]
  const at = (x: number, y: number): number =>
    pixels[(flipsY ? height - 1 - y : y) * width + (flipsX ? width - 1 - x : x)] ?? 0
  return orientation > 4 ? draw(height, width, (x, y) => at(y, x)) : draw(width, height, at)
}

function encode(image: PhotonImage): Fitted {
  return pixelsOf(image).some((pixel) => pixel >>> 24 < 255)
    ? { data: image.get_bytes(), mediaType: 'image/png' }
    : { data: image.get_bytes_jpeg(QUALITY), mediaType: 'image/jpeg' }
}

async function fit(path: string, { side, bytes, types }: Bounds): Promise<Fitted> {
  const data = await readFile(path)
  const { width, height, type, orientation = 1 } = imageSize(data)
  if (width * height > MAX_PIXELS) throw new Error('too many pixels')
  const image = PhotonImage.new_from_byteslice(data)
  const mediaType = `image/${type === 'jpg' ? 'jpeg' : type}`
  const longest = Math.max(width, height)
  if (longest <= side && data.length <= bytes && types.includes(mediaType)) return { data, mediaType }
  for (let scale = Math.min(1, side / longest); ; scale *= 0.7) {
    const scaled = (length: number): number => Math.max(1, Math.round(length * scale))
    const smaller = resize(image, scaled(width), scaled(height), SamplingFilter.Triangle)
    const fitted = encode(upright(smaller, orientation))
    if (fitted.data.length <= bytes) return fitted
  }
}

function poster(fullWidth: number, fullHeight: number): Fitted {
  const scale = POSTER_SIDE / Math.max(fullWidth, fullHeight)
  const [width, height] = [Math.ceil(fullWidth * scale), Math.ceil(fullHeight * scale)]
  const isInButton = (x: number, y: number): boolean => x > -24 && Math.abs(y) < (40 - x) / 2
  return encode(draw(width, height, (x, y) => (isInButton(x - width / 2, y - height / 2) ? 0xffffffff : 0xff302820)))
}

serveWorker((job: Job) => ('path' in job ? fit(job.path, job.bounds) : poster(job.width, job.height)))
