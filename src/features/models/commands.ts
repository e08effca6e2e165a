import type { CommandInfo } from '../../core/commands.ts'

export const commands = {
  model: {
    name: 'model',
    access: 'member',
    aliases: { en: ['models'], 'zh-TW': [], 'zh-CN': [], ja: [], ko: [] },
    words: { en: [], 'zh-TW': ['模型', '換模型'], 'zh-CN': ['模型', '换模型'], ja: ['モデル'], ko: ['모델'] },
    summary: {
      en: "Choose this session's model",
      'zh-TW': '選擇這個會話的模型',
      'zh-CN': '选择这个会话的模型',
      ja: 'このセッションのモデルを選ぶ',
      ko: '이 세션의 모델 선택',
    },
  },
  switchmodel: {
    name: 'switchmodel',
    access: 'member',
    words: { en: [], 'zh-TW': ['切換模型'], 'zh-CN': ['切换模型'], ja: ['モデル切替'], ko: ['모델 전환'] },
    summary: {
      en: 'Choose the model, then its reasoning effort',
      'zh-TW': '選擇模型，再選推理強度',
      'zh-CN': '选择模型，再选推理强度',
      ja: 'モデルと推論の強さを選ぶ',
      ko: '모델과 추론 강도 선택',
    },
  },
  whichmodel: {
    name: 'whichmodel',
    access: 'member',
    words: { en: [], 'zh-TW': ['當前模型'], 'zh-CN': ['当前模型'], ja: ['現在のモデル'], ko: ['현재 모델'] },
    summary: {
      en: "Show this session's model",
      'zh-TW': '顯示目前的模型',
      'zh-CN': '显示当前模型',
      ja: '現在のモデルを表示',
      ko: '현재 모델 보기',
    },
  },
  perm: {
    name: 'perm',
    access: 'owner',
    private: true,
    aliases: { en: [], 'zh-TW': ['權限'], 'zh-CN': ['权限'], ja: ['権限'], ko: ['권한'] },
    summary: {
      en: "Choose this session's permission preset",
      'zh-TW': '選擇這個會話的權限模式',
      'zh-CN': '选择这个会话的权限模式',
      ja: 'このセッションの権限プリセットを選ぶ',
      ko: '이 세션의 권한 프리셋 선택',
    },
  },
} satisfies Record<string, CommandInfo>
