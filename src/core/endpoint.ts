import type { Localized } from './i18n.ts'

/** Where a platform sends its webhooks, for one that lets us say. */
export interface Endpoint {
  /** Changes it only if it differs. */
  set(url: string): Promise<void>
  /** Has the platform call the address. Resolves with what is wrong, if anything. */
  test(url: string): Promise<Localized | undefined>
}

export const noAddress: Localized = {
  en: 'There is no public address yet. Start a tunnel, or set webhook.publicUrl.',
  'zh-TW': '還沒有公開網址。請啟動通道，或設定 webhook.publicUrl。',
  'zh-CN': '还没有公网地址。请启动隧道，或设置 webhook.publicUrl。',
  ja: '公開アドレスがまだありません。トンネルを開始するか、webhook.publicUrl を設定してください。',
  ko: '아직 공개 주소가 없습니다. 터널을 시작하거나 webhook.publicUrl을 설정하세요.',
}
