import { isProbablyReaderable, Readability } from '@mozilla/readability'
import { compile } from 'html-to-text'
import { parseHTML } from 'linkedom'
import { serveWorker } from '../../core/worker.ts'

export interface Markup {
  readonly url: string
  readonly html: string
}

export interface Article {
  readonly title: string
  readonly text: string
}

const NEVER_SHOWN =
  'script,style,noscript,template,svg,iframe,select,[hidden],[style*="display:none"],[style*="display: none"]'

const toText = compile({
  wordwrap: false,
  limits: { maxDepth: 200, maxInputLength: Number.POSITIVE_INFINITY },
  formatters: {
    marked(element, walk, builder) {
      builder.openBlock({ leadingLineBreaks: 2 })
      builder.addInline(`${'#'.repeat(Number(element.name?.[1]))} `)
      walk(element.children, builder)
      builder.closeBlock({ trailingLineBreaks: 2 })
    },
    cell(element, walk, builder) {
      builder.addInline(' | ')
      walk(element.children, builder)
    },
  },
  selectors: [
    ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((selector) => ({ selector, format: 'marked' })),
    ...['td', 'th'].map((selector) => ({ selector, format: 'cell' })),
    ...['tr', 'dt', 'dd', 'caption', 'figcaption'].map((selector) => ({ selector, format: 'block' })),
    ...['img', 'title'].map((selector) => ({ selector, format: 'skip' })),
    { selector: 'a', options: { hideLinkHrefIfSameAsText: true, linkBrackets: ['(', ')'] } },
    { selector: 'ul', options: { itemPrefix: '- ' } },
  ],
})

serveWorker(({ url, html }: Markup): Article => {
  // This parser does not supply the tags that HTML lets a page leave out.
  const isWhole = /<html[\s>]/i.test(html) && /<body[\s>]/i.test(html)
  const { document } = parseHTML(isWhole ? html : `<html><body>${html}</body></html>`)
  const title = document.querySelector('title')?.textContent?.trim() ?? ''
  const base = URL.parse(document.querySelector('base')?.getAttribute('href') ?? '', url)?.href ?? url
  // WeChat's articles stay hidden until a script shows them.
  document.querySelector('#js_content')?.removeAttribute('style')
  for (const element of document.querySelectorAll(NEVER_SHOWN)) element.remove()
  for (const link of document.querySelectorAll('a[href]')) {
    const written = link.getAttribute('href') ?? ''
    const target = URL.parse(written, base)
    if (target && /^https?:$/.test(target.protocol) && !written.startsWith('#')) link.setAttribute('href', target.href)
    else link.removeAttribute('href')
  }
  for (const element of document.querySelectorAll('nav,body>footer,[role=navigation]')) element.remove()
  const whole = document.documentElement.outerHTML
  // Readability would throw most of an index, a shop or a table away.
  const article = isProbablyReaderable(document) ? new Readability(document).parse()?.content : undefined
  return {
    title,
    text: toText(article || whole)
      .replace(/^ ?\| /gm, '')
      .replace(/\n{3,}/g, '\n\n')
      .trim(),
  }
})
