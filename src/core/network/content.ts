/** Whether a `Content-Type` is some kind of text. Office's types have "xml" in their names, and are not. */
export function isText(contentType: string): boolean {
  return /^$|^text\/|json|[/+]xml$|script$/i.test(contentType.replace(/;.*/s, '').trim())
}

/** By its byte order mark, else its `Content-Type`, else what its markup declares, else as UTF-8. */
export function decode(body: Buffer, contentType: string): string {
  const marked = { efbb: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' }[body.toString('hex', 0, 2)]
  const declared =
    /charset=["']?([\w-]+)/i.exec(contentType) ??
    /<(?:meta[^>]+charset|\?xml[^>]+encoding)=["']?([\w-]+)/i.exec(body.toString('latin1', 0, 4096))
  try {
    return new TextDecoder(marked ?? declared?.[1]).decode(body)
  } catch {
    return body.toString()
  }
}
