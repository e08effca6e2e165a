import { crc32, deflateSync } from 'node:zlib'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'

/** A one-page PDF. Its Chinese font is named and not embedded, as in many official documents. */
export function pdf(latin, chinese = '', trailer = '') {
  const codes = Buffer.from(chinese, 'utf16le').swap16().toString('hex')
  const stream = `BT /A 12 Tf 50 700 Td (${latin}) Tj 0 -20 Td /B 12 Tf <${codes}> Tj ET`
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    '<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</A 5 0 R/B 6 0 R>>>>>>',
    `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
    '<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[7 0 R]>>',
    '<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6>>>>',
  ]
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('')
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R${trailer}>>\n%%EOF`)
}

export function png(width, height) {
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data])
    const whole = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)])
    whole.writeUInt32BE(data.length)
    whole.writeUInt32BE(crc32(body), whole.length - 4)
    return whole
  }
  const head = Buffer.from([0, 0, width >> 8, width, 0, 0, height >> 8, height, 8, 0, 0, 0, 0])
  const rows = Buffer.alloc((width + 1) * height).map((_, at) => at % (width + 1))
  const chunks = [chunk('IHDR', head), chunk('IDAT', deflateSync(rows)), chunk('IEND', Buffer.alloc(0))]
  return Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), ...chunks])
}

/** The least that is a Word file. `claimed` is a false size for its text. */
export function docx(xml, { claimed = 0, styles = '', numbering = '' } = {}) {
  const rels = (parts) => {
    const each = Object.entries(parts).map(
      ([type, part]) => `<Relationship Id="${type}" Type="x/${type}" Target="${part}"/>`,
    )
    return strToU8(`<Relationships>${each.join('')}</Relationships>`)
  }
  const zip = Buffer.from(
    zipSync({
      '_rels/.rels': rels({ officeDocument: 'word/document.xml' }),
      'word/_rels/document.xml.rels': rels({ styles: 'styles.xml', numbering: 'numbering.xml' }),
      'word/styles.xml': strToU8(styles),
      'word/numbering.xml': strToU8(numbering),
      'word/document.xml': strToU8(xml),
    }),
  )
  if (claimed) zip.writeUInt32LE(claimed, zip.lastIndexOf('PK\x01\x02') + 24)
  return zip
}

export const partOf = (zip, name) => strFromU8(unzipSync(zip)[name])
