import { legacyHookDecode } from '@exodus/bytes/encoding.js'
import sniff from 'html-encoding-sniffer'

/** Whether a `Content-Type` is some kind of text. Office's types have "xml" in their names, and are not. */
export function isText(contentType: string): boolean {
  return /^$|^text\/|json|[/+]xml$|script$/i.test(contentType.replace(/;.*/s, '').trim())
}

/** As a browser would, but as UTF-8 where nothing says otherwise. */
export function decode(body: Uint8Array, contentType: string): string {
  const transportLayerEncodingLabel = /charset=["']?([\w-]+)/i.exec(contentType)?.[1]
  return legacyHookDecode(
    body,
    sniff(body, { transportLayerEncodingLabel, defaultEncoding: 'UTF-8', maxPrescanBytes: 4096 }),
  )
}
