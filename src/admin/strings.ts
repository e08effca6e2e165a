import type { Localized } from '../core/i18n.ts'

export const strings = {
  nobody: (id: string): Localized => ({
    en: `Nobody with the id ${id} has written or is listed. "people list" shows the ids.`,
    'zh-TW': `找不到 ID 為 ${id} 的對象。可用「people list」查看 ID。`,
    'zh-CN': `找不到 ID 为 ${id} 的对象。可用“people list”查看 ID。`,
    ja: `ID が ${id} の相手は見つかりません。「people list」で ID を確認できます。`,
    ko: `ID가 ${id}인 대상이 없습니다. "people list"로 ID를 확인하세요.`,
  }),
  ambiguous: (id: string, accounts: string): Localized => ({
    en: `${id} is on several accounts (${accounts}). Choose one with --account.`,
    'zh-TW': `${id} 出現在多個帳號（${accounts}），請用 --account 指定。`,
    'zh-CN': `${id} 出现在多个账号（${accounts}），请用 --account 指定。`,
    ja: `${id} は複数のアカウント（${accounts}）にいます。--account で指定してください。`,
    ko: `${id}은(는) 여러 계정(${accounts})에 있습니다. --account 로 지정하세요.`,
  }),
  listed: (id: string, account: string): Localized => ({
    en: `${id} is listed under accounts.${account} in config.json, which outranks this. Remove them there, or block them.`,
    'zh-TW': `${id} 列在 config.json 的 accounts.${account} 中，該設定優先。請從那裡移除，或改用封鎖。`,
    'zh-CN': `${id} 列在 config.json 的 accounts.${account} 中，该设置优先。请从那里删除，或改用屏蔽。`,
    ja: `${id} は config.json の accounts.${account} に記載されており、そちらが優先されます。そこから削除するか、ブロックしてください。`,
    ko: `${id}은(는) config.json의 accounts.${account}에 적혀 있고 그 설정이 우선합니다. 거기서 지우거나 차단하세요.`,
  }),
  groupAsOwner: {
    en: 'A group cannot be an owner.',
    'zh-TW': '群組不能成為擁有者。',
    'zh-CN': '群不能成为主人。',
    ja: 'グループはオーナーになれません。',
    ko: '그룹은 소유자가 될 수 없습니다.',
  },
  noPlatform: (known: string): Localized => ({
    en: `There is no such platform. Use one of: ${known}.`,
    'zh-TW': `沒有這個平台。請使用下列之一：${known}。`,
    'zh-CN': `没有这个平台。请使用以下之一：${known}。`,
    ja: `そのプラットフォームはありません。次のいずれかを指定してください: ${known}`,
    ko: `그런 플랫폼은 없습니다. 다음 중 하나를 쓰세요: ${known}`,
  }),
  nameTaken: (name: string): Localized => ({
    en: `The account "${name}" is on another platform. Choose another name.`,
    'zh-TW': `帳號「${name}」屬於其他平台，請換個名稱。`,
    'zh-CN': `账号“${name}”属于其他平台，请换个名称。`,
    ja: `アカウント「${name}」は別のプラットフォームのものです。別の名前にしてください。`,
    ko: `"${name}" 계정은 다른 플랫폼의 것입니다. 다른 이름을 고르세요.`,
  }),
  loginOver: {
    en: 'That login has ended. Start it again.',
    'zh-TW': '這次登入已結束，請重新開始。',
    'zh-CN': '这次登录已结束，请重新开始。',
    ja: 'このログインは終了しました。最初からやり直してください。',
    ko: '이 로그인은 끝났습니다. 다시 시작하세요.',
  },
  admission: {
    owner: {
      en: 'Whoever scans this becomes an owner, whose agent can run commands on this computer.',
      'zh-TW': '掃碼的人會成為擁有者，其代理可以在這台電腦上執行指令。',
      'zh-CN': '扫码的人会成为主人，其智能体可以在这台电脑上执行命令。',
      ja: 'スキャンした人はオーナーになり、そのエージェントはこのコンピューターでコマンドを実行できます。',
      ko: '스캔하는 사람은 소유자가 되며, 그 에이전트는 이 컴퓨터에서 명령을 실행할 수 있습니다.',
    },
    member: {
      en: 'Somebody new who scans this becomes a member, with no access to this computer.',
      'zh-TW': '新的掃碼者會成為成員，無法存取這台電腦。',
      'zh-CN': '新的扫码者会成为成员，无法访问这台电脑。',
      ja: '初めてスキャンする人はメンバーになり、このコンピューターにはアクセスできません。',
      ko: '처음 스캔하는 사람은 멤버가 되며 이 컴퓨터에 접근할 수 없습니다.',
    },
  },
  /** Follows `admission` when no role was asked for. */
  otherRole: {
    owner: {
      en: ' For somebody else, use --member.',
      'zh-TW': '若是給別人用，請加上 --member。',
      'zh-CN': '如果是给别人用，请加上 --member。',
      ja: '他の人用には --member を付けてください。',
      ko: ' 다른 사람용이라면 --member 를 쓰세요.',
    },
    member: {
      en: ' For yourself, use --owner.',
      'zh-TW': '若是自己用，請加上 --owner。',
      'zh-CN': '如果是自己用，请加上 --owner。',
      ja: '自分用には --owner を付けてください。',
      ko: ' 본인용이라면 --owner 를 쓰세요.',
    },
  },
  notEditable: {
    en: 'This cannot be changed here. Edit config.json.',
    'zh-TW': '這個項目無法在這裡修改，請編輯 config.json。',
    'zh-CN': '此项无法在这里修改，请编辑 config.json。',
    ja: 'ここでは変更できません。config.json を編集してください。',
    ko: '여기서는 바꿀 수 없습니다. config.json을 편집하세요.',
  },
  changedMeanwhile: {
    en: 'This was changed elsewhere while you were editing. Save again to replace that, or discard yours.',
    'zh-TW': '你編輯時，這個值已在別處被修改。再存一次會覆蓋它，也可以捨棄你的修改。',
    'zh-CN': '你编辑时，这个值已在别处被修改。再保存一次会覆盖它，也可以放弃你的修改。',
    ja: '編集中に別の場所で変更されました。もう一度保存すると上書きします。変更を破棄することもできます。',
    ko: '편집하는 동안 다른 곳에서 바뀌었습니다. 다시 저장하면 덮어쓰며, 내 변경을 버릴 수도 있습니다.',
  },
  secretAgain: {
    en: 'The address that this is sent to is changing, so enter it again.',
    'zh-TW': '這個密鑰的傳送位址即將改變，請重新輸入。',
    'zh-CN': '这个密钥的发送地址即将改变，请重新输入。',
    ja: '送信先が変わるため、もう一度入力してください。',
    ko: '보내는 주소가 바뀌므로 다시 입력하세요.',
  },
  stillVeiled: {
    en: 'Part of this is hidden. Type the whole of it again.',
    'zh-TW': '其中有一部分被隱藏，請完整重新輸入。',
    'zh-CN': '其中有一部分被隐藏，请完整重新输入。',
    ja: '一部が伏せられています。全体を入力し直してください。',
    ko: '일부가 가려져 있습니다. 전체를 다시 입력하세요.',
  },
} as const
