import { lookUp, type Phrase } from '../language.ts'

const enabled: Phrase = 'Switched on|啟用|启用|有効|사용'
const apiUrl: Phrase = 'API address|API 位址|API 地址|API のアドレス|API 주소'
const service = (path: string, name: Phrase): Record<string, Phrase> => ({
  [path]: name,
  [`${path}.url`]:
    'OpenAI-compatible address|OpenAI 相容的位址|OpenAI 兼容的地址|OpenAI 互換のアドレス|OpenAI 호환 주소',
  [`${path}.key`]: 'API key|API 金鑰|API 密钥|API キー|API 키',
  [`${path}.model`]: 'Model|模型|模型|モデル|모델',
})

/** By path, with `*` for a name that the user chooses. The schemas' descriptions are English, so these must say enough alone. */
export const labels: Record<string, Phrase> = {
  language: "The bot's language|機器人的語言|机器人的语言|ボットの言語|봇의 언어",
  timeZone: 'Time zone|時區|时区|タイムゾーン|시간대',
  chatsRoot: 'Folder for chats|聊天資料夾的位置|聊天文件夹的位置|チャットのフォルダー|채팅 폴더 위치',
  bindings:
    "Owners' sessions, by id|擁有者的會話（依 ID）|主人的会话（按 ID）|オーナーのセッション（ID 別）|소유자의 세션(ID별)",
  'bindings.*.session': "The session's id|會話 ID|会话 ID|セッション ID|세션 ID",
  'bindings.*.workspace':
    'Workspace, in place of a session|工作區（取代會話）|工作区（代替会话）|ワークスペース（セッションの代わり）|작업 공간(세션 대신)',
  'bindings.*.name': "The new session's name|新會話的名稱|新会话的名称|新しいセッションの名前|새 세션 이름",
  workspacesRoot:
    'Folder for new workspaces|新工作區的位置|新工作区的位置|新しいワークスペースの場所|새 작업 공간 위치',
  logDays: 'Days to keep logs|日誌保留天數|日志保留天数|ログの保存日数|로그 보관 일수',
  historyDays: 'Days to keep conversations|對話保留天數|对话保留天数|会話の保存日数|대화 보관 일수',
  approvalSeconds:
    'Wait for an approval, in seconds|等待核准的秒數|等待批准的秒数|承認を待つ時間（秒）|승인 대기 시간(초)',
  membersChooseModel:
    'Members may choose a model|成員可自選模型|成员可自选模型|メンバーもモデルを選べる|멤버도 모델 선택 가능',

  webhook: 'Webhook|Webhook|Webhook|Webhook|웹훅',
  'webhook.port': 'Local port|本機連接埠|本机端口|ローカルのポート|로컬 포트',
  'webhook.publicUrl': 'Public HTTPS address|公開的 HTTPS 網址|公网 HTTPS 地址|公開 HTTPS アドレス|공개 HTTPS 주소',

  texts: 'Stock replies|固定回覆|固定回复|定型文|고정 문구',
  'texts.welcome': 'Greeting for newcomers|新成員的歡迎詞|新成员的欢迎语|新しい人へのあいさつ|새 멤버 인사말',
  'texts.error': 'When the model fails|模型出錯時|模型出错时|モデルが失敗したとき|모델이 실패했을 때',
  'texts.empty': 'When the answer is empty|回覆為空時|回复为空时|返答が空のとき|답이 비었을 때',

  agents: 'Agents|代理|智能体|エージェント|에이전트',
  'agents.idleMinutes':
    'Minutes before an idle one is released|閒置幾分鐘後釋放|空闲几分钟后释放|待機後に解放するまでの分数|유휴 후 해제까지(분)',
  'agents.maxIdle':
    'Idle ones kept in memory|保留在記憶體的閒置數|保留在内存的空闲数|メモリに残す待機数|메모리에 둘 유휴 수',
  'agents.maxRunning':
    "Members' turns at once|成員同時進行的回合數|成员同时进行的回合数|メンバーの同時実行数|멤버 동시 실행 수",
  'agents.modelTimeoutSeconds':
    'Seconds to wait for the model|等待模型的秒數|等待模型的秒数|モデルを待つ秒数|모델 대기 시간(초)',
  'agents.turnTimeoutMinutes':
    'Longest turn, in minutes|單一回合最長分鐘數|单个回合最长分钟数|1 ターンの上限（分）|한 턴의 최대 시간(분)',
  'agents.digestMinutes':
    'Minutes between progress reports|進度回報間隔（分鐘，0 為不回報）|进度汇报间隔（分钟，0 为不汇报）|進捗報告の間隔（分、0 でなし）|진행 보고 간격(분, 0은 안 함)',
  'agents.preset':
    "Owners' agent preset|擁有者的代理預設|主人的智能体预设|オーナーのプリセット|소유자의 에이전트 프리셋",
  'agents.provider': 'Provider|供應商|提供商|プロバイダー|제공자',
  'agents.model': 'Model|模型|模型|モデル|모델',
  'agents.effort': 'Reasoning effort|推理強度|推理强度|推論の深さ|추론 강도',

  limits: 'Limits|上限|上限|制限|한도',
  'limits.webhookBytes':
    'Largest webhook, in bytes|Webhook 大小上限（位元組）|Webhook 大小上限（字节）|Webhook の上限（バイト）|웹훅 최대 크기(바이트)',
  'limits.textLength':
    'Longest message, in characters|訊息字數上限|消息字数上限|メッセージの最大文字数|메시지 최대 글자 수',
  'limits.waitingPerChat':
    'Messages waiting in one chat|每個聊天可排隊的訊息數|每个聊天可排队的消息数|チャットごとの待機数|채팅별 대기 메시지 수',
  'limits.memberPerMinute':
    "A member's messages a minute|成員每分鐘訊息數|成员每分钟消息数|メンバーの毎分のメッセージ数|멤버의 분당 메시지 수",
  'limits.pendingStrangers':
    'Requests to join that are kept|保留的加入申請數|保留的加入申请数|保持する参加リクエスト数|보관할 가입 요청 수',
  'limits.folderBytes':
    "A chat's folder, in bytes|聊天資料夾容量（位元組）|聊天文件夹容量（字节）|フォルダーの容量（バイト）|채팅 폴더 용량(바이트)",

  caps: 'Tokens a day|每日 token 額度|每日 token 额度|1 日のトークン上限|하루 토큰 한도',
  'caps.memberTokens': 'Each member|每位成員|每位成员|メンバーごと|멤버별',
  'caps.groupTokens': 'Each group|每個群組|每个群|グループごと|그룹별',
  'caps.totalTokens': 'Everyone but owners|擁有者以外的所有人|主人以外的所有人|オーナー以外の合計|소유자 외 전체',
  'caps.unattendedTokens':
    "Owners' background work|擁有者的背景工作|主人的后台任务|オーナーのバックグラウンド処理|소유자의 백그라운드 작업",

  accounts: 'Accounts|帳號|账号|アカウント|계정',
  'accounts.*.enabled': enabled,
  'accounts.*.owners': "Owners' ids|擁有者的 ID|主人的 ID|オーナーの ID|소유자 ID",
  'accounts.*.members': "Members' ids|成員的 ID|成员的 ID|メンバーの ID|멤버 ID",
  'accounts.*.groups': "Groups' ids|群組的 ID|群的 ID|グループの ID|그룹 ID",
  'accounts.*.strangers': 'Strangers|陌生人|陌生人|未登録の相手|낯선 사람',
  'accounts.*.bots': 'Other bots|其他機器人|其他机器人|他のボット|다른 봇',
  'accounts.*.followThreads':
    'Follow threads without a mention|討論串中不需提及也回覆|话题中无需提及也回复|スレッドではメンションなしでも返信|스레드에서는 멘션 없이 답하기',
  'accounts.*.replyChance':
    'Chance of joining in (%)|群組插話機率（%）|群聊插话概率（%）|会話に加わる確率（%）|대화에 끼어들 확률(%)',
  'accounts.*.answerMentions':
    'Answer every mention|回覆所有提及|回复所有提及|メンションには必ず返信|멘션에는 항상 답하기',
  'accounts.*.answerQuotes':
    'Answer any message that quotes|回覆所有帶引用的訊息|回复所有带引用的消息|引用付きのメッセージに返信|인용이 있는 메시지에 답하기',
  'accounts.*.agent':
    'Pass messages to the agent|將訊息交給代理|将消息交给智能体|メッセージをエージェントに渡す|메시지를 에이전트에 전달',
  'accounts.*.autoReply':
    'Reply while the agent is off|代理關閉時的自動回覆|智能体关闭时的自动回复|エージェント停止中の自動返信|에이전트가 꺼졌을 때의 자동 답장',
  'accounts.*.replyMode': 'What is sent of a turn|每回合傳送的內容|每回合发送的内容|ターンで送る内容|턴에서 보낼 내용',
  'accounts.*.proxy': 'Proxy|代理伺服器|代理服务器|プロキシ|프록시',
  'accounts.*.language': 'Language|語言|语言|言語|언어',
  'accounts.*.workingFolder':
    "Owners' working folder|擁有者的工作資料夾|主人的工作文件夹|オーナーの作業フォルダー|소유자의 작업 폴더",
  'accounts.*.bubbleSize':
    'Longest bubble, in characters|每則訊息字數上限|每条消息字数上限|吹き出しの最大文字数|말풍선 최대 글자 수',
  'accounts.*.bubbleGapMs':
    'Milliseconds between bubbles|訊息間隔（毫秒）|消息间隔（毫秒）|吹き出しの間隔（ミリ秒）|말풍선 간격(밀리초)',
  'accounts.*.split': 'Start a new bubble|分則方式|分条方式|吹き出しの分け方|말풍선 나누기',
  'accounts.*.token': 'Bot token|機器人權杖|机器人令牌|ボットのトークン|봇 토큰',
  'accounts.*.botId': 'Bot id|機器人 ID|机器人 ID|ボットの ID|봇 ID',
  'accounts.*.userId': 'Who scanned the code|掃碼者的 ID|扫码者的 ID|スキャンした人の ID|스캔한 사람의 ID',
  'accounts.*.apiUrl': apiUrl,
  'accounts.*.cdnUrl': 'Media address|媒體位址|媒体地址|メディアのアドレス|미디어 주소',
  'accounts.*.dataApiUrl': 'Content address|內容位址|内容地址|コンテンツのアドレス|콘텐츠 주소',
  'accounts.*.markdown': 'Markdown|Markdown|Markdown|Markdown|마크다운',
  'accounts.*.clientVersion': 'Client version|用戶端版本|客户端版本|クライアントのバージョン|클라이언트 버전',
  'accounts.*.channelId': 'Channel ID|Channel ID|Channel ID|チャネル ID|채널 ID',
  'accounts.*.channelSecret': 'Channel secret|Channel secret|Channel secret|チャネルシークレット|채널 시크릿',
  'accounts.*.accessToken':
    'Access token (optional)|存取權杖（選填）|访问令牌（选填）|アクセストークン（任意）|액세스 토큰(선택)',
  'accounts.*.loadingAnimation': 'Loading animation|載入動畫|加载动画|ローディングアニメーション|로딩 애니메이션',
  'accounts.*.pushReservePercent':
    'Push quota kept in reserve (%)|保留的推播額度（%）|保留的推送额度（%）|残しておくプッシュ枠（%）|남겨 둘 푸시 한도(%)',
  'accounts.*.saveTo':
    'Folder for files that it sends|收到的檔案存放位置|收到的文件保存位置|送られたファイルの保存先|받은 파일을 둘 폴더',
  'accounts.*.botToken':
    'Bot token (xoxb-)|機器人權杖（xoxb-）|机器人令牌（xoxb-）|ボットのトークン（xoxb-）|봇 토큰(xoxb-)',
  'accounts.*.appToken':
    'App token (xapp-)|應用程式權杖（xapp-）|应用令牌（xapp-）|アプリのトークン（xapp-）|앱 토큰(xapp-)',

  tunnel: 'Tunnel|通道|隧道|トンネル|터널',
  'tunnel.mode': 'Kind|類型|类型|種類|종류',
  'tunnel.hostname': 'Host name|主機名稱|主机名|ホスト名|호스트 이름',
  'tunnel.apiToken': 'Cloudflare token|Cloudflare 權杖|Cloudflare 令牌|Cloudflare トークン|Cloudflare 토큰',
  'tunnel.protocol': 'Protocol|通訊協定|协议|プロトコル|프로토콜',
  'tunnel.cloudflared': 'Path of cloudflared|cloudflared 的路徑|cloudflared 的路径|cloudflared のパス|cloudflared 경로',
  'tunnel.setWebhook':
    'Set the webhook automatically|自動設定 webhook|自动设置 webhook|Webhook を自動設定|웹훅 자동 설정',
  'tunnel.apiUrl': apiUrl,
  'tunnel.releaseUrl':
    'Where cloudflared is downloaded|cloudflared 的下載來源|cloudflared 的下载来源|cloudflared の取得元|cloudflared 내려받을 곳',

  personas: 'Personas|人設|人设|ペルソナ|페르소나',
  'personas.default': 'Default persona|預設人設|默认人设|デフォルトのペルソナ|기본 페르소나',
  'personas.locked':
    'Only owners may change it|僅擁有者可更換|仅主人可更换|オーナーだけが変更できる|소유자만 변경 가능',

  jokes: 'Jokes|梗|梗|ネタ|농담',
  'jokes.offer': 'Offered to|提供給|提供给|渡す相手|제공 대상',
  'jokes.perTurn': 'How many on a turn|每回合數量|每回合数量|1 ターンの数|턴당 개수',
  'jokes.sources': 'Sources|來源|来源|入手元|출처',
  'jokes.sources.seed': 'Built in|內建|内置|組み込み|기본 제공',
  'jokes.sources.manual': 'Your own|自行新增|自行添加|自分で追加|직접 추가',
  'jokes.sources.tieba': 'Tieba|貼吧|贴吧|Tieba|Tieba',
  'jokes.sources.wanjiqi': 'wanjiqi|玩機器|玩机器|wanjiqi|wanjiqi',
  'jokes.wanjiqiUrl': 'Address of wanjiqi|玩機器梗庫的位址|玩机器梗库的地址|wanjiqi のアドレス|wanjiqi 주소',

  tieba: 'Tieba|貼吧|贴吧|Tieba|Tieba',
  'tieba.sync': 'Keep its tone in sync|持續同步語氣|持续同步语气|口調を自動で同期|말투 자동 동기화',
  'tieba.persona': 'Persona that takes it|要同步的人設|要同步的人设|同期先のペルソナ|동기화할 페르소나',
  'tieba.intervalMinutes': 'Minutes between checks|檢查間隔（分鐘）|检查间隔（分钟）|確認の間隔（分）|확인 간격(분)',
  'tieba.traits': 'Copy traits too|一併同步性格數值|一并同步性格数值|性格の数値も同期|성격 수치도 동기화',
  'tieba.reload':
    'Reload dsh-persona-dafeiyu|寫入後重新載入 dsh-persona-dafeiyu|写入后重新加载 dsh-persona-dafeiyu|dsh-persona-dafeiyu を再読み込み|dsh-persona-dafeiyu 다시 불러오기',
  'tieba.awareness':
    'It knows when it last browsed|讓角色知道上次逛吧的時間|让角色知道上次逛吧的时间|最後に閲覧した時刻を伝える|마지막 탐색 시각 알려 주기',

  memory: 'Memory|記憶|记忆|記憶|기억',
  'memory.enabled': enabled,
  'memory.maxEntries': 'Facts for each person|每人的記憶筆數|每人的记忆条数|1 人あたりの件数|사람별 항목 수',
  'memory.promptEntries': 'Facts told at once|一次提供的筆數|一次提供的条数|一度に伝える件数|한 번에 전할 항목 수',
  'memory.promptCharacters':
    'Characters told at once|一次提供的字數|一次提供的字数|一度に伝える文字数|한 번에 전할 글자 수',
  'memory.fileCharacters':
    'Characters from memory files|記憶檔案的字數|记忆文件的字数|記憶ファイルの文字数|기억 파일의 글자 수',
  'memory.review': 'Review each day|每日整理|每日整理|毎日見直す|매일 정리',
  'memory.reviewHour': 'Hour of the review|整理時間（點）|整理时间（点）|見直す時刻（時）|정리 시각(시)',
  recall: 'Searching the past|搜尋過往對話|搜索过往对话|過去の会話の検索|지난 대화 검색',
  'recall.enabled': enabled,
  chatExports: 'Chat exports|聊天紀錄匯入|聊天记录导入|トーク履歴の取り込み|채팅 기록 가져오기',
  'chatExports.bytes':
    'Largest file, in bytes|檔案大小上限（位元組）|文件大小上限（字节）|ファイルの上限（バイト）|최대 파일 크기(바이트)',
  'chatExports.tokens':
    'Tokens for one import|每次匯入的 token 數|每次导入的 token 数|1 回のトークン数|한 번에 쓸 토큰 수',

  memes: 'Memes|梗圖|表情包|ミーム画像|밈',
  'memes.enabled': enabled,
  'memes.folder': 'Folder of pictures|圖片資料夾|图片文件夹|画像フォルダー|그림 폴더',
  'memes.perReply': 'Most in one reply|每則回覆最多張數|每条回复最多张数|1 回の返信の上限|답장당 최대 개수',
  'memes.sample': 'How many to choose from|每回合的候選數|每回合的候选数|候補の数|후보 개수',

  media: 'Files and media|檔案與媒體|文件与媒体|ファイルとメディア|파일과 미디어',
  'media.maxBytes':
    'Largest file, in bytes|檔案大小上限（位元組）|文件大小上限（字节）|ファイルの上限（バイト）|최대 파일 크기(바이트)',
  'media.pictures': 'Understand pictures|理解圖片|理解图片|画像を理解する|그림 이해',
  'media.stickers': 'Understand stickers|理解貼圖|理解贴纸|スタンプを理解する|스티커 이해',
  'media.modlens': 'Use modlens|使用 modlens|使用 modlens|modlens を使う|modlens 사용',
  'media.keepDays': 'Days to keep files|檔案保留天數|文件保留天数|ファイルの保存日数|파일 보관 일수',
  'media.totalBytes': 'Storage, in bytes|總容量（位元組）|总容量（字节）|合計容量（バイト）|총 용량(바이트)',
  'media.memberCalls':
    "A member's paid calls a day|成員每日付費呼叫次數|成员每日付费调用次数|メンバーの 1 日の有料呼び出し数|멤버의 하루 유료 호출 수",
  'media.memberBytes':
    "A member's bytes a day|成員每日流量（位元組）|成员每日流量（字节）|メンバーの 1 日の転送量（バイト）|멤버의 하루 전송량(바이트)",
  'media.siliconFlowKey': 'SiliconFlow key|SiliconFlow 金鑰|硅基流动密钥|SiliconFlow のキー|SiliconFlow 키',
  'media.siliconFlowUrl': 'SiliconFlow address|SiliconFlow 位址|硅基流动地址|SiliconFlow のアドレス|SiliconFlow 주소',
  ...service('media.vision', 'Describing pictures|描述圖片|描述图片|画像の説明|그림 설명'),
  ...service('media.ocr', 'Reading text in pictures|辨識圖中文字|识别图中文字|画像の文字認識|그림 속 글자 인식'),
  ...service('media.transcription', 'Speech to text|語音轉文字|语音转文字|音声の文字起こし|음성 받아쓰기'),
  ...service('media.speech', 'Speaking|文字轉語音|文字转语音|音声合成|음성 합성'),
  'media.speech.voice': 'Voice|音色|音色|声|목소리',
  ...service('media.drawing', 'Drawing|生成圖片|生成图片|画像の生成|그림 생성'),

  proactive: 'Proactive messages|主動訊息|主动消息|自発メッセージ|먼저 말 걸기',
  'proactive.enabled': enabled,
  'proactive.minMinutes':
    'Shortest countdown, in minutes|最短倒數（分鐘）|最短倒计时（分钟）|最短の待ち時間（分）|최소 대기(분)',
  'proactive.maxMinutes':
    'Longest countdown, in minutes|最長倒數（分鐘）|最长倒计时（分钟）|最長の待ち時間（分）|최대 대기(분)',
  'proactive.idleMinutes':
    'Minutes of silence first|對方需先沉默的分鐘數|对方需先沉默的分钟数|必要な沈黙の時間（分）|필요한 침묵 시간(분)',
  'proactive.gapMinutes': 'Minutes between two|兩則之間的分鐘數|两条之间的分钟数|送信の最小間隔（分）|최소 간격(분)',
  'proactive.quietHours': 'Quiet hours|勿擾時段|免打扰时段|静かな時間帯|방해 금지 시간',
  'proactive.perDay': 'Tries a day|每日次數|每日次数|1 日の回数|하루 횟수',
  'proactive.perMonth': 'Tries a month|每月次數|每月次数|1 か月の回数|한 달 횟수',
  'proactive.pauseAfter':
    'Pause after this many unanswered|幾則未回後暫停|几条未回后暂停|休止するまでの未返信数|중단까지의 무응답 수',
  'proactive.targets':
    'Only these ids|僅限這些 ID（留空為所有人）|仅限这些 ID（留空为所有人）|対象の ID（空なら全員）|대상 ID(비우면 모두)',
  'proactive.prompt': 'What the agent is asked|給代理的指示|给智能体的指示|エージェントへの指示|에이전트에게 줄 지시',

  schedules: 'Reminders and tasks|提醒與任務|提醒与任务|リマインダーとタスク|알림과 작업',
  'schedules.remindersPerChat':
    'Reminders in one chat|每個聊天的提醒數|每个聊天的提醒数|チャットごとのリマインダー数|채팅별 알림 수',
  'schedules.tasksPerChat': 'Tasks in one chat|每個聊天的任務數|每个聊天的任务数|チャットごとのタスク数|채팅별 작업 수',
  'schedules.reminderMinutes':
    "A reminder's shortest repeat, in minutes|提醒的最短間隔（分鐘）|提醒的最短间隔（分钟）|リマインダーの最短間隔（分）|알림의 최소 간격(분)",
  'schedules.taskMinutes':
    "A task's shortest repeat, in minutes|任務的最短間隔（分鐘）|任务的最短间隔（分钟）|タスクの最短間隔（分）|작업의 최소 간격(분)",

  balance: 'Low balance|餘額提醒|余额提醒|残高の警告|잔액 알림',
  'balance.enabled': enabled,
  'balance.threshold': 'Low below, in yuan|低於多少人民幣時提醒|低于多少元时提醒|警告する残高（元）|알림 기준(위안)',
  'balance.thresholdUsd':
    'Low below, in dollars|低於多少美元時提醒|低于多少美元时提醒|警告する残高（ドル）|알림 기준(달러)',
  'balance.cooldownHours':
    'Hours between warnings|提醒間隔（小時）|提醒间隔（小时）|警告の間隔（時間）|알림 간격(시간)',
  'balance.quietStart': 'Quiet from|勿擾開始|免打扰开始|静かな時間の開始|방해 금지 시작',
  'balance.quietEnd': 'Quiet until|勿擾結束|免打扰结束|静かな時間の終了|방해 금지 종료',
  'balance.notify': 'Ids of the owners to warn|要提醒的擁有者 ID|要提醒的主人 ID|警告するオーナーの ID|알릴 소유자 ID',

  mcp: 'MCP servers|MCP 伺服器|MCP 服务器|MCP サーバー|MCP 서버',
  'mcp.*.command': 'Command|指令|命令|コマンド|명령',
  'mcp.*.args': 'Arguments|參數|参数|引数|인수',
  'mcp.*.env': 'Environment variables|環境變數|环境变量|環境変数|환경 변수',
  'mcp.*.cwd': 'Working folder|工作資料夾|工作文件夹|作業フォルダー|작업 폴더',
  'mcp.*.url':
    'Address, in place of a command|網址（取代指令）|地址（代替命令）|アドレス（コマンドの代わり）|주소(명령 대신)',
  'mcp.*.headers': 'Headers|標頭|请求头|ヘッダー|헤더',
  'mcp.*.timeoutSeconds':
    'Seconds to wait for a tool|等待工具的秒數|等待工具的秒数|ツールを待つ秒数|도구 대기 시간(초)',
  'mcp.*.enabled': enabled,

  links: 'Reading links|讀取連結|读取链接|リンクの読み取り|링크 읽기',
  'links.allowed':
    'Private hosts that all may read|所有人可讀取的內部主機|所有人可读取的内网主机|全員が読める内部ホスト|모두가 읽을 수 있는 내부 호스트',
  'links.scripts':
    'Use a browser where needed|必要時使用瀏覽器|必要时使用浏览器|必要ならブラウザーを使う|필요하면 브라우저 사용',
  'links.browser': 'Path of the browser|瀏覽器的路徑|浏览器的路径|ブラウザーのパス|브라우저 경로',
  'links.maxBytes':
    'Largest page, in bytes|網頁大小上限（位元組）|网页大小上限（字节）|ページの上限（バイト）|최대 페이지 크기(바이트)',

  push: 'Sending over HTTP|透過 HTTP 傳送|通过 HTTP 发送|HTTP からの送信|HTTP로 보내기',
  'push.token': 'Bearer token|Bearer 權杖|Bearer 令牌|Bearer トークン|Bearer 토큰',
  'push.port': 'Local port|本機連接埠|本机端口|ローカルのポート|로컬 포트',
  weather: 'Weather|天氣|天气|天気|날씨',
  'weather.forecastUrl': 'Forecast address|預報服務位址|预报服务地址|予報のアドレス|예보 주소',
  'weather.geocodingUrl': 'Place search address|地點搜尋位址|地点搜索地址|地名検索のアドレス|장소 검색 주소',
  light: 'ESP32 light|ESP32 燈|ESP32 灯|ESP32 ライト|ESP32 조명',
  'light.url': 'Its address|裝置位址|设备地址|アドレス|주소',
}

/** The values of keys that take one of a few. */
export const choices: Record<string, Phrase> = {
  en: 'English|English|English|English|English',
  'zh-TW': '繁體中文|繁體中文|繁體中文|繁體中文|繁體中文',
  'zh-CN': '简体中文|简体中文|简体中文|简体中文|简体中文',
  ja: '日本語|日本語|日本語|日本語|日本語',
  ko: '한국어|한국어|한국어|한국어|한국어',
  notify: 'Tell them to wait|告知等候審核|告知等待审核|承認待ちと伝える|기다리라고 알림',
  silent: 'Say nothing|不回應|不回应|何も伝えない|알리지 않음',
  ignore: 'Ignore|忽略|忽略|無視する|무시',
  allow: 'Answer|回覆|回复|返信する|답하기',
  size: 'When one is full|滿了才分|满了才分|いっぱいになったら|가득 찼을 때',
  paragraph: 'At each paragraph|每段一則|每段一条|段落ごと|문단마다',
  line: 'At each line|每行一則|每行一条|行ごと|줄마다',
  native: 'As it is|原樣顯示|原样显示|そのまま|그대로',
  flat: 'Flattened, for older apps|轉為純文字（舊版 App）|转为纯文本（旧版应用）|プレーン（旧アプリ向け）|일반 텍스트(구형 앱)',
  last: 'The final message|最後的回覆|最后的回复|最後のメッセージ|마지막 메시지',
  full: 'All that it wrote|全部內容|全部内容|書いた内容すべて|작성한 내용 전부',
  off: 'Off|關閉|关闭|オフ|끔',
  quick: 'Quick|快速|快速|クイック|빠른 터널',
  named: 'On my own domain|自有網域|自有域名|独自ドメイン|내 도메인',
  auto: 'Automatic|自動|自动|自動|자동',
  http2: 'HTTP/2|HTTP/2|HTTP/2|HTTP/2|HTTP/2',
  characters: 'Characters only|僅角色人設|仅角色人设|キャラクターのみ|캐릭터만',
  always: 'Every persona|所有人設|所有人设|すべてのペルソナ|모든 페르소나',
  never: 'None|不提供|不提供|渡さない|제공 안 함',
}

export function labelOf(pattern: string): string {
  return lookUp(labels, pattern)
}
